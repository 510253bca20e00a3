order: 3
title: {en: PCA step by step, de: PCA Schritt für Schritt}
data: body.csv
introduction:
  en: |
    `body.csv` holds the `height` (cm) and `weight` (kg) of invented people. Tall people tend to be heavier, so the
    cloud of points lies at a slant. You will find its axes yourself: with two variables, the formulas that you
    used on paper are enough for a whole PCA.

    Let the computer do the arithmetic. Write each step as a formula in code, without rounding and without typing in
    results: your script is also run on other data. **Observations are rows**, height comes before weight, and
    variances divide by $n - 1$. The starter loads the data into `X`.
  de: |
    `body.csv` enthält Größe (`height`, cm) und Gewicht (`weight`, kg) erfundener Personen. Große Menschen sind eher
    schwerer, die Punktwolke liegt also schräg. Ihre Achsen finden Sie selbst: Bei zwei Variablen reichen die Formeln,
    die Sie vom Papier kennen, für eine ganze PCA.

    Das Rechnen übernimmt der Computer. Schreiben Sie jeden Schritt als Formel im Code, ohne zu runden und ohne
    Ergebnisse abzutippen: Ihr Skript läuft auch auf anderen Daten. **Die Beobachtungen stehen in den Zeilen**, die
    Größe kommt vor dem Gewicht, und Varianzen werden durch $n - 1$ geteilt. Die Vorlage lädt die Daten in `X`.
discussion:
  en: What kind of person has a high score on the first component, and what kind on the second?
  de: Was für eine Person hat einen hohen Wert auf der ersten Komponente, was für eine auf der zweiten?

tasks:
  - id: means
    title: {en: Means, de: Mittelwerte}
    prompt:
      en: Compute the means of height and weight, as the vector `means`.
      de: Berechnen Sie die Mittelwerte von Größe und Gewicht als Vektor `means`.
    hint:
      en: You need one number for each column.
      de: Sie brauchen eine Zahl je Spalte.

  - id: sds
    title: {en: Standard deviations, de: Standardabweichungen}
    prompt:
      en: Compute the two sample standard deviations, as the vector `sds`.
      de: Berechnen Sie die beiden Stichproben-Standardabweichungen als Vektor `sds`.
    hint:
      en: A standard deviation has the unit of its variable. Does yours fit the spread of the data?
      de: Eine Standardabweichung hat die Einheit ihrer Variablen. Passt Ihre zur Streuung der Daten?

  - id: S
    points: 2
    title: {en: Covariance matrix, de: Kovarianzmatrix}
    prompt:
      en: Compute the $2 \times 2$ sample covariance matrix `S`.
      de: Berechnen Sie die $2 \times 2$-Stichproben-Kovarianzmatrix `S`.
    hint:
      en: It is symmetric, and its diagonal holds the squares of the standard deviations.
      de: Sie ist symmetrisch, und auf ihrer Diagonalen stehen die Quadrate der Standardabweichungen.

  - id: r
    title: {en: Correlation, de: Korrelation}
    prompt:
      en: Compute the correlation of height and weight, as the single number `r`.
      de: Berechnen Sie die Korrelation von Größe und Gewicht als einzelne Zahl `r`.
    hint:
      en: A correlation has no unit, and lies between −1 and 1.
      de: Eine Korrelation hat keine Einheit und liegt zwischen −1 und 1.

  - id: trace
    points: 0.5
    title: {en: Trace, de: Spur}
    prompt:
      en: Compute the trace of $S$, the total variance, as `trace`.
      de: Berechnen Sie die Spur von $S$, also die Gesamtvarianz, als `trace`.
    hint:
      en: Only the main diagonal counts.
      de: Es zählt nur die Hauptdiagonale.

  - id: determinant
    points: 0.5
    names: [det]
    title: {en: Determinant, de: Determinante}
    prompt:
      en: Compute the determinant of $S$ as `determinant`.
      de: Berechnen Sie die Determinante von $S$ als `determinant`.
    hint:
      en: Multiply along each of the two diagonals.
      de: Multiplizieren Sie entlang der beiden Diagonalen.

  - id: lambda
    points: 2
    compare: eigenvalues
    title: {en: Eigenvalues, de: Eigenwerte}
    prompt:
      en: Solve the characteristic equation of $S$. Give both eigenvalues as a vector, the larger one first.
      de: Lösen Sie die charakteristische Gleichung von $S$. Geben Sie beide Eigenwerte als Vektor an, den größeren zuerst.
    hint:
      en: Their sum must be the trace, and their product the determinant.
      de: Ihre Summe muss die Spur sein, ihr Produkt die Determinante.

  - id: shares
    title: {en: Shares of variance, de: Varianzanteile}
    prompt:
      en: What share of the total variance does each component carry? Give the vector `shares`, with two numbers between 0 and 1.
      de: Welchen Anteil der Gesamtvarianz trägt jede Komponente? Geben Sie den Vektor `shares` mit zwei Zahlen zwischen 0 und 1 an.
    hint:
      en: The two shares add up to 1.
      de: Die beiden Anteile summieren sich zu 1.

  - id: V
    points: 2
    compare: eigenvectors
    title: {en: Eigenvectors, de: Eigenvektoren}
    prompt:
      en: >-
        Compute the $2 \times 2$ matrix `V` whose **columns** are the unit eigenvectors of $S$, in the order of the
        eigenvalues. The sign of each column is free.
      de: >-
        Berechnen Sie die $2 \times 2$-Matrix `V`, deren **Spalten** die normierten Eigenvektoren von $S$ in der
        Reihenfolge der Eigenwerte sind. Das Vorzeichen jeder Spalte ist frei.
    hint:
      en: Test one column $v$ with its eigenvalue. Is $Sv = \lambda v$, and is its length 1?
      de: Prüfen Sie eine Spalte $v$ mit ihrem Eigenwert. Gilt $Sv = \lambda v$, und hat sie die Länge 1?

  - id: angle
    compare: periodic
    period: 180
    tolerance: {absolute: 0.01}
    title: {en: Slant of the first axis, de: Neigung der ersten Achse}
    prompt:
      en: >-
        Compute the `angle` in degrees from the height axis to the first eigenvector, counted towards the weight axis.
        An axis has no front or back, so 180° more or less is right too.
      de: >-
        Berechnen Sie als `angle` den Winkel in Grad von der Größenachse zum ersten Eigenvektor, gezählt in Richtung
        der Gewichtsachse. Eine Achse hat kein Vorn und Hinten, 180° mehr oder weniger sind also auch richtig.
    hint:
      en: The two entries of the vector are the legs of a right-angled triangle.
      de: Die beiden Einträge des Vektors sind die Katheten eines rechtwinkligen Dreiecks.

  - id: scores
    points: 2
    compare: scores
    title: {en: Scores, de: Komponentenwerte}
    prompt:
      en: >-
        Multiply the centred data by $V$. Give `scores` as an $n \times 2$ matrix, with a row for each person and a
        column for each component. Look at its covariance matrix.
      de: >-
        Multiplizieren Sie die zentrierten Daten mit $V$. Geben Sie `scores` als $n \times 2$-Matrix an, mit einer
        Zeile je Person und einer Spalte je Komponente. Sehen Sie sich ihre Kovarianzmatrix an.
    hint:
      en: Each column should have mean 0, and its eigenvalue as its variance.
      de: Jede Spalte sollte den Mittelwert 0 und ihren Eigenwert als Varianz haben.

  - id: axes_figure
    points: 2
    title: {en: The cloud and its axes, de: Die Punktwolke und ihre Achsen}
    prompt:
      en: >-
        Draw a scatter plot with height across and weight up. From its centre, draw both eigenvectors as arrows or
        lines, each with the length $\sqrt{\lambda}$ or the same multiple of it.
      de: >-
        Zeichnen Sie ein Streudiagramm mit der Größe nach rechts und dem Gewicht nach oben. Tragen Sie von seiner
        Mitte aus beide Eigenvektoren als Pfeile oder Strecken ein, jeweils mit der Länge $\sqrt{\lambda}$ oder
        demselben Vielfachen davon.
    hint:
      en: With equal scales on both axes, the arrows meet at a right angle and the longer one runs along the cloud.
      de: Bei gleichem Maßstab auf beiden Achsen stehen die Pfeile senkrecht aufeinander, und der längere folgt der Wolke.
    panels:
      - {points: X, label: {en: The people, de: Die Personen}}
      - {arrows: axes, label: {en: The scaled eigenvectors, de: Die skalierten Eigenvektoren}}

  - id: why_trace
    title: {en: The sum of the eigenvalues, de: Die Summe der Eigenwerte}
    prompt:
      en: Why do the eigenvalues add up to the trace of $S$?
      de: Warum summieren sich die Eigenwerte zur Spur von $S$?
    answer: a
    options:
      a:
        text:
          en: Turning the axes keeps all distances from the centre, and so the total variance.
          de: Eine Drehung der Achsen erhält alle Abstände zur Mitte und damit die Gesamtvarianz.
        feedback:
          en: The components share out the same total in another way.
          de: Die Komponenten teilen dieselbe Summe nur anders auf.
      b:
        text:
          en: Each eigenvalue is the variance of one of the original variables.
          de: Jeder Eigenwert ist die Varianz einer der ursprünglichen Variablen.
        feedback:
          en: Compare your eigenvalues, one by one, with the diagonal of $S$.
          de: Vergleichen Sie Ihre Eigenwerte einzeln mit der Diagonalen von $S$.
      c:
        text: {en: Height and weight are positively correlated., de: Größe und Gewicht sind positiv korreliert.}
        feedback:
          en: Change the sign of the covariance in $S$. Does the characteristic equation change?
          de: Ändern Sie das Vorzeichen der Kovarianz in $S$. Ändert sich die charakteristische Gleichung?
      d:
        text: {en: The data is normally distributed., de: Die Daten sind normalverteilt.}
        feedback:
          en: None of your steps assumed anything about the distribution.
          de: Keiner Ihrer Schritte hat etwas über die Verteilung vorausgesetzt.

  - id: why_uncorrelated
    title: {en: Uncorrelated components, de: Unkorrelierte Komponenten}
    prompt:
      en: Why are the two columns of `scores` uncorrelated?
      de: Warum sind die beiden Spalten von `scores` unkorreliert?
    answer: c
    options:
      a:
        text: {en: Centring removes the correlation., de: Das Zentrieren beseitigt die Korrelation.}
        feedback:
          en: Centring only shifts the cloud. Its slant stays.
          de: Das Zentrieren verschiebt die Wolke nur. Ihre Schräglage bleibt.
      b:
        text:
          en: Any two perpendicular axes give uncorrelated coordinates.
          de: Zwei senkrechte Achsen ergeben immer unkorrelierte Koordinaten.
        feedback:
          en: The axes of height and weight are perpendicular too. What is your `r`?
          de: Auch die Achsen von Größe und Gewicht stehen senkrecht aufeinander. Wie groß ist Ihr `r`?
      c:
        text:
          en: Their covariance matrix is $V^T S V$, and eigenvectors make that diagonal.
          de: Ihre Kovarianzmatrix ist $V^T S V$, und die wird mit Eigenvektoren diagonal.
        feedback:
          en: The covariance is $v_1^T S v_2 = \lambda_2 v_1^T v_2$, and that dot product is 0.
          de: Die Kovarianz ist $v_1^T S v_2 = \lambda_2 v_1^T v_2$, und dieses Skalarprodukt ist 0.
      d:
        text: {en: Both eigenvectors have length 1., de: Beide Eigenvektoren haben die Länge 1.}
        feedback:
          en: Another length would only rescale a column, and rescaling changes no correlation.
          de: Eine andere Länge würde eine Spalte nur umskalieren, und das ändert keine Korrelation.

identities:
  - {label: '$\lambda_1 + \lambda_2 = \mathrm{tr}\,S$', left: sum_of_eigenvalues, right: trace}
  - {label: $V^T V = I$, left: gram, right: identity}
  - {label: $S = V \Lambda V^T$, left: S, right: rebuilt}
  - {label: '$\mathrm{cov}(X_c V) = \Lambda$', left: covariance_of_scores, right: Lambda}

mistakes:
  averaged-across-variables:
    credit: 0.25
    title: {en: Averaged along the wrong axis, de: Entlang der falschen Achse gemittelt}
    message:
      en: You averaged heights and weights together.
      de: Sie haben Größen und Gewichte miteinander gemittelt.
    advice:
      en: Centimetres and kilograms have no common mean. Average each column by itself.
      de: Zentimeter und Kilogramm haben keinen gemeinsamen Mittelwert. Mitteln Sie jede Spalte für sich.
    python: {en: Check the argument `axis`., de: Prüfen Sie das Argument `axis`.}
    r: {en: 'See `?colMeans`.', de: 'Siehe `?colMeans`.'}
  variances-for-deviations:
    title: {en: Variances in place of standard deviations, de: Varianzen statt Standardabweichungen}
    message:
      en: You used variances where standard deviations are needed.
      de: Sie haben Varianzen verwendet, wo Standardabweichungen nötig sind.
    advice:
      en: A variance has the unit squared. Take its root.
      de: Eine Varianz hat die quadrierte Einheit. Ziehen Sie die Wurzel.
  whole-correlation-matrix:
    credit: 0.75
    title: {en: The whole correlation matrix, de: Die ganze Korrelationsmatrix}
    message:
      en: This is the whole correlation matrix, but one number is asked for.
      de: Das ist die ganze Korrelationsmatrix, gefragt ist aber eine Zahl.
    advice:
      en: Pick the entry that belongs to both variables.
      de: Wählen Sie den Eintrag, der zu beiden Variablen gehört.
  cumulative-shares:
    title: {en: Cumulative shares, de: Kumulierte Anteile}
    message:
      en: These shares are cumulative, so the second includes the first.
      de: Diese Anteile sind kumuliert, der zweite enthält also den ersten.
    advice:
      en: Give each component its own share.
      de: Geben Sie für jede Komponente ihren eigenen Anteil an.
  radians:
    title: {en: Angle in radians, de: Winkel im Bogenmaß}
    message:
      en: Your angle is in radians, not in degrees.
      de: Ihr Winkel ist im Bogenmaß angegeben statt in Grad.
    advice:
      en: Half a turn is $\pi$ in radians and 180 in degrees.
      de: Eine halbe Drehung ist im Bogenmaß $\pi$ und in Grad 180.
    python: {en: See `np.degrees`., de: Siehe `np.degrees`.}
  angle-from-other-axis:
    title: {en: Angle from the weight axis, de: Winkel von der Gewichtsachse aus}
    message:
      en: You measured the angle from the weight axis.
      de: Sie haben den Winkel von der Gewichtsachse aus gemessen.
    advice:
      en: A slope is the step up, divided by the step across. Check the order of the two entries.
      de: Eine Steigung ist der Schritt nach oben, geteilt durch den nach rechts. Prüfen Sie die Reihenfolge der beiden Einträge.
    python: {en: "`arctan2` takes $y$ first.", de: "`arctan2` erwartet $y$ zuerst."}
    r: {en: "`atan2` takes $y$ first.", de: "`atan2` erwartet $y$ zuerst."}
  angle-mirrored:
    title: {en: Angle mirrored, de: Winkel gespiegelt}
    message:
      en: Your axis falls where it should rise, or the other way round.
      de: Ihre Achse fällt, wo sie steigen sollte, oder umgekehrt.
    advice:
      en: Use both entries of the first column of $V$, with their signs. A row of $V$ or a cosine alone can mislead.
      de: Verwenden Sie beide Einträge der ersten Spalte von $V$ mit Vorzeichen. Eine Zeile von $V$ oder der Kosinus allein kann täuschen.
