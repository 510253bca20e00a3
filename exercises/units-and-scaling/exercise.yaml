order: 4
title: {en: Units and scaling, de: Einheiten und Skalierung}
data: body.csv
introduction:
  en: |
    `body.csv` holds the `height` (cm) and `weight` (kg) of the same invented people as on the last sheet. Nobody
    grows when measured in millimetres, so does the PCA stay the same? Try it, and then try the usual remedy.

    You may now use library routines for eigenvalues. Do not round or type in results: your script is also run on
    other data. **Observations are rows**, height comes before weight, and variances divide by $n - 1$. The starter
    loads the data into `X`.
  de: |
    `body.csv` enthält Größe (`height`, cm) und Gewicht (`weight`, kg) derselben erfundenen Personen wie auf dem
    letzten Blatt. Niemand wächst, wenn man in Millimetern misst. Bleibt also auch die PCA gleich? Probieren Sie es
    aus, und danach das übliche Gegenmittel.

    Für Eigenwerte dürfen Sie jetzt fertige Funktionen verwenden. Runden Sie nicht und tippen Sie keine Ergebnisse
    ab: Ihr Skript läuft auch auf anderen Daten. **Die Beobachtungen stehen in den Zeilen**, die Größe kommt vor dem
    Gewicht, und Varianzen werden durch $n - 1$ geteilt. Die Vorlage lädt die Daten in `X`.
discussion:
  en: What would the first component be with height in metres? When would you rather not standardise?
  de: Wie sähe die erste Komponente mit der Größe in Metern aus? Wann würden Sie lieber nicht standardisieren?

tasks:
  - id: S_mm
    title: {en: Height in millimetres, de: Größe in Millimetern}
    prompt:
      en: Convert height to millimetres and leave weight in kilograms. Compute the $2 \times 2$ covariance matrix `S_mm`.
      de: Rechnen Sie die Größe in Millimeter um und lassen Sie das Gewicht in Kilogramm. Berechnen Sie die $2 \times 2$-Kovarianzmatrix `S_mm`.
    hint:
      en: Convert the data first. The variance of weight must not change.
      de: Rechnen Sie zuerst die Daten um. Die Varianz des Gewichts darf sich nicht ändern.

  - id: lambda_mm
    points: 2
    compare: eigenvalues
    title: {en: Eigenvalues in millimetres, de: Eigenwerte mit Millimetern}
    prompt:
      en: Compute the eigenvalues of `S_mm` as the vector `lambda_mm`, the larger one first.
      de: Berechnen Sie die Eigenwerte von `S_mm` als Vektor `lambda_mm`, den größeren zuerst.
    hint: &trace
      en: The eigenvalues of a matrix add up to its trace.
      de: Die Eigenwerte einer Matrix summieren sich zu ihrer Spur.

  - id: share_mm
    title: {en: First share in millimetres, de: Erster Anteil mit Millimetern}
    prompt:
      en: What share of the total variance does the first component carry? Give `share_mm` as one number between 0 and 1.
      de: Welchen Anteil der Gesamtvarianz trägt die erste Komponente? Geben Sie `share_mm` als eine Zahl zwischen 0 und 1 an.
    hint: &half
      en: The first of two components carries at least half of the variance.
      de: Die erste von zwei Komponenten trägt mindestens die Hälfte der Varianz.

  - id: v_mm
    compare: eigenvectors
    eigenvalues: lambda_mm
    title: {en: First axis in millimetres, de: Erste Achse mit Millimetern}
    prompt:
      en: Give the unit eigenvector of the first component as the vector `v_mm`. Its sign is free.
      de: Geben Sie den normierten Eigenvektor der ersten Komponente als Vektor `v_mm` an. Sein Vorzeichen ist frei.
    hint: &test_vector
      en: The matrix must stretch your vector by the larger eigenvalue, and the vector must have length 1.
      de: Die Matrix muss Ihren Vektor um den größeren Eigenwert strecken, und der Vektor muss die Länge 1 haben.

  - id: R
    title: {en: Correlation matrix, de: Korrelationsmatrix}
    prompt:
      en: Compute the $2 \times 2$ correlation matrix `R`. It is the covariance matrix of the standardised data.
      de: Berechnen Sie die $2 \times 2$-Korrelationsmatrix `R`. Sie ist die Kovarianzmatrix der standardisierten Daten.
    hint:
      en: Its diagonal holds ones, and it is the same in any unit.
      de: Auf ihrer Diagonalen stehen Einsen, und sie ist in jeder Einheit dieselbe.

  - id: lambda_cor
    points: 2
    compare: eigenvalues
    title: {en: Eigenvalues after standardising, de: Eigenwerte nach dem Standardisieren}
    prompt:
      en: Compute the eigenvalues of $R$ as the vector `lambda_cor`, the larger one first. How do they relate to the correlation?
      de: Berechnen Sie die Eigenwerte von $R$ als Vektor `lambda_cor`, den größeren zuerst. Wie hängen sie mit der Korrelation zusammen?
    hint: *trace

  - id: share_cor
    title: {en: First share after standardising, de: Erster Anteil nach dem Standardisieren}
    prompt:
      en: What share does the first component carry now? Give `share_cor` as one number between 0 and 1.
      de: Welchen Anteil trägt die erste Komponente jetzt? Geben Sie `share_cor` als eine Zahl zwischen 0 und 1 an.
    hint: *half

  - id: v_cor
    compare: eigenvectors
    eigenvalues: lambda_cor
    title: {en: First axis after standardising, de: Erste Achse nach dem Standardisieren}
    prompt:
      en: Give the first unit eigenvector of $R$ as the vector `v_cor`. Its sign is free.
      de: Geben Sie den ersten normierten Eigenvektor von $R$ als Vektor `v_cor` an. Sein Vorzeichen ist frei.
    hint: *test_vector

  - id: kaiser
    title: {en: Kaiser's rule, de: Kaiser-Kriterium}
    prompt:
      en: >-
        Kaiser's rule keeps the components that carry more variance than one standardised variable does. How many
        components of $R$ does it keep? Give their number as `kaiser`.
      de: >-
        Das Kaiser-Kriterium behält die Komponenten, die mehr Varianz tragen als eine einzelne standardisierte
        Variable. Wie viele Komponenten von $R$ behält es? Geben Sie die Anzahl als `kaiser` an.
    hint:
      en: What is the variance of a standardised variable? Hold each eigenvalue against it, and count.
      de: Welche Varianz hat eine standardisierte Variable? Vergleichen Sie jeden Eigenwert damit und zählen Sie.

  - id: mixed_units
    title: {en: Mixed units, de: Gemischte Einheiten}
    prompt:
      en: What follows for data whose variables have different units?
      de: Was folgt daraus für Daten, deren Variablen verschiedene Einheiten haben?
    answer: c
    options:
      a:
        text:
          en: Choose the units that give the first component the largest share.
          de: Man wählt die Einheiten, bei denen die erste Komponente den größten Anteil hat.
        feedback:
          en: Micrometres would give a larger share still. Would you have learnt more about people?
          de: Mit Mikrometern wäre der Anteil noch größer. Wüssten Sie dann mehr über die Personen?
      b:
        text: {en: Centring the data is enough., de: 'Es genügt, die Daten zu zentrieren.'}
        feedback:
          en: A covariance matrix is made from centred data already, and yet the millimetres changed it.
          de: Eine Kovarianzmatrix entsteht bereits aus zentrierten Daten, und doch haben die Millimeter sie verändert.
      c:
        text:
          en: Standardise first, or the choice of units decides the components.
          de: Man standardisiert zuerst, sonst entscheidet die Wahl der Einheiten über die Komponenten.
        feedback:
          en: The variable with the largest numbers would take over. Correlations are the same in any unit.
          de: Sonst setzt sich die Variable mit den größten Zahlen durch. Korrelationen sind in jeder Einheit gleich.
      d:
        text:
          en: Units change the eigenvalues, but not the directions.
          de: Einheiten ändern die Eigenwerte, aber nicht die Richtungen.
        feedback:
          en: Compare `v_mm` with the first eigenvector that you get in centimetres.
          de: Vergleichen Sie `v_mm` mit dem ersten Eigenvektor, den Sie mit Zentimetern erhalten.

  - id: defaults
    title: {en: What the libraries do, de: Was die Bibliotheken tun}
    prompt:
      en: You pass raw data to R's `prcomp` or `princomp`, or to scikit-learn's `PCA`, with no options. Which of them scale the variables?
      de: Sie übergeben Rohdaten ohne weitere Optionen an `prcomp` oder `princomp` in R oder an `PCA` aus scikit-learn. Welche davon skalieren die Variablen?
    answer: d
    options:
      a:
        text: {en: All three, de: Alle drei}
        feedback:
          en: Run one of them on `X`, and compare its variances with `lambda_cor`.
          de: Wenden Sie eine davon auf `X` an und vergleichen Sie die Varianzen mit `lambda_cor`.
      b:
        text: {en: Only the two R functions, de: Nur die beiden R-Funktionen}
        feedback:
          en: Look up the defaults of the arguments `scale.` and `cor`.
          de: Schlagen Sie die Voreinstellungen der Argumente `scale.` und `cor` nach.
      c:
        text: {en: Only scikit-learn, de: Nur scikit-learn}
        feedback:
          en: Its manual says what `PCA` does to the input before the decomposition.
          de: Im Handbuch steht, was `PCA` vor der Zerlegung mit den Daten macht.
      d:
        text: {en: None of them, de: Keine davon}
        feedback:
          en: All three only centre. Ask for `scale. = TRUE` or `cor = TRUE`, or standardise the data yourself.
          de: Alle drei zentrieren nur. Verlangen Sie `scale. = TRUE` oder `cor = TRUE`, oder standardisieren Sie selbst.

identities:
  - {label: '$\lambda(R) = 1 \pm |r|$', left: lambda_cor, right: one_plus_minus_r}

mistakes:
  not-converted:
    credit: 0.25
    title: {en: Height still in centimetres, de: Größe noch in Zentimetern}
    message:
      en: Height is still in centimetres here.
      de: Die Größe ist hier noch in Zentimetern angegeben.
    advice:
      en: Convert that column first, and go on with the converted data.
      de: Rechnen Sie diese Spalte zuerst um und arbeiten Sie mit den umgerechneten Daten weiter.
  wrong-conversion:
    title: {en: Wrong conversion factor, de: Falscher Umrechnungsfaktor}
    message:
      en: You converted height to another unit than millimetres.
      de: Sie haben die Größe in eine andere Einheit als Millimeter umgerechnet.
    advice:
      en: Print a few converted heights. Are they plausible as millimetres?
      de: Geben Sie ein paar umgerechnete Größen aus. Sind sie als Millimeter plausibel?
  both-converted:
    title: {en: Weight converted too, de: Auch das Gewicht umgerechnet}
    message:
      en: You multiplied weight by the same factor as height.
      de: Sie haben das Gewicht mit demselben Faktor multipliziert wie die Größe.
    advice:
      en: That enlarges the whole cloud and leaves its shape as it was. Convert one column only.
      de: Das vergrößert die ganze Wolke und lässt ihre Form unverändert. Rechnen Sie nur eine Spalte um.
  all-components:
    credit: 0.75
    title: {en: Both components given, de: Beide Komponenten angegeben}
    message:
      en: You gave both components, but only the first is asked for.
      de: Sie haben beide Komponenten angegeben, gefragt ist aber nur die erste.
    advice:
      en: Pick the one that belongs to the larger eigenvalue.
      de: Wählen Sie die aus, die zum größeren Eigenwert gehört.
  row-for-column:
    title: {en: A row in place of a column, de: Zeile statt Spalte}
    message:
      en: This is a row of the eigenvector matrix, but the eigenvectors are its columns.
      de: Das ist eine Zeile der Eigenvektormatrix, die Eigenvektoren sind aber ihre Spalten.
    advice:
      en: A row mixes entries of different eigenvectors, so its signs need not fit.
      de: Eine Zeile mischt Einträge verschiedener Eigenvektoren, ihre Vorzeichen müssen also nicht zusammenpassen.
    python: {en: '`A[:, j]` is a column, and `A[j]` a row.', de: '`A[:, j]` ist eine Spalte, `A[j]` eine Zeile.'}
    r: {en: '`A[, j]` is a column, and `A[j, ]` a row.', de: '`A[, j]` ist eine Spalte, `A[j, ]` eine Zeile.'}
