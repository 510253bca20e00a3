order: 6
title: {en: Choosing components, de: Komponenten auswählen}
introduction:
  en: |
    Build your own small PCA toolbox, and use it to decide how many components are enough. On this sheet you write
    **functions**. The grader calls each of them on several inputs, among them points on a sphere, points on a line,
    and a table with more variables than observations. Later functions may call your earlier ones.

    `X` is always a matrix with **$n$ observations in its rows** and $p$ variables in its columns, not yet centred.
    Variances divide by $n - 1$, and the variables are not scaled. Each function returns one number, vector or
    matrix, unrounded. The starter has a small `example` to try them on.
  de: |
    Bauen Sie sich einen kleinen PCA-Werkzeugkasten und entscheiden Sie damit, wie viele Komponenten genügen. Auf
    diesem Blatt schreiben Sie **Funktionen**. Jede wird mit mehreren Eingaben aufgerufen, darunter Punkte auf einer
    Kugel, Punkte auf einer Geraden und eine Tabelle mit mehr Variablen als Beobachtungen. Spätere Funktionen dürfen
    Ihre früheren aufrufen.

    `X` ist immer eine noch nicht zentrierte Matrix mit **$n$ Beobachtungen in den Zeilen** und $p$ Variablen in den
    Spalten. Varianzen werden durch $n - 1$ geteilt, und die Variablen werden nicht skaliert. Jede Funktion gibt
    ungerundet eine Zahl, einen Vektor oder eine Matrix zurück. Zum Ausprobieren enthält die Vorlage die Matrix `example`.
discussion:
  en: Keeping 80 % of the variance is a rule of thumb. When could the last 20 % hold just what you are looking for?
  de: 80 % der Varianz zu behalten ist eine Faustregel. Wann könnten die letzten 20 % gerade das enthalten, was Sie suchen?

tasks:
  - id: centre
    call: [X]
    names: [center]
    title: {en: Centre, de: Zentrieren}
    prompt:
      en: Write `centre(X)`. It returns the $n \times p$ matrix $X_c$, in which each variable has had its mean subtracted.
      de: Schreiben Sie `centre(X)`. Die Funktion gibt die $n \times p$-Matrix $X_c$ zurück, in der von jeder Variablen ihr Mittelwert abgezogen ist.
    hint:
      en: Every column of the result must have mean 0.
      de: Jede Spalte des Ergebnisses muss den Mittelwert 0 haben.

  - id: covariance
    call: [X]
    title: {en: Covariance matrix, de: Kovarianzmatrix}
    prompt:
      en: Write `covariance(X)`. It returns the $p \times p$ sample covariance matrix.
      de: Schreiben Sie `covariance(X)`. Die Funktion gibt die $p \times p$-Stichproben-Kovarianzmatrix zurück.
    hint:
      en: It is symmetric, with the variances of the columns on its diagonal.
      de: Sie ist symmetrisch, und auf ihrer Diagonalen stehen die Varianzen der Spalten.

  - id: variance_along
    call: [X, w]
    title: {en: Variance along a direction, de: Varianz entlang einer Richtung}
    prompt:
      en: >-
        Write `variance_along(X, w)`. It scales the vector `w` to length 1, projects the data on it, and returns the
        variance of the projections. Turn `w` around on your example. How large can the result get?
      de: >-
        Schreiben Sie `variance_along(X, w)`. Die Funktion bringt den Vektor `w` auf Länge 1, projiziert die Daten
        darauf und gibt die Varianz der Projektionen zurück. Drehen Sie `w` an Ihrem Beispiel. Wie groß kann das Ergebnis werden?
    hint:
      en: Along an axis you must get that variable's variance, and doubling `w` must change nothing.
      de: Entlang einer Achse muss die Varianz dieser Variablen herauskommen, und ein doppelt so langes `w` darf nichts ändern.

  - id: pca_variances
    points: 2
    call: [X]
    compare: eigenvalues
    title: {en: Variances of the components, de: Varianzen der Komponenten}
    prompt:
      en: >-
        Write `pca_variances(X)`. It returns the $p$ eigenvalues of the covariance matrix, as a vector in descending
        order. If $p > n$, the first $n$ are enough.
      de: >-
        Schreiben Sie `pca_variances(X)`. Die Funktion gibt die $p$ Eigenwerte der Kovarianzmatrix als absteigend
        geordneten Vektor zurück. Für $p > n$ genügen die ersten $n$.
    hint:
      en: They add up to the total variance. Keep those that are 0.
      de: Sie summieren sich zur Gesamtvarianz. Behalten Sie auch die, die 0 sind.

  - id: pca_directions
    points: 2
    call: [X, k]
    compare: eigenvectors
    eigenvalues: kept_variances
    title: {en: Directions of the components, de: Richtungen der Komponenten}
    prompt:
      en: >-
        Write `pca_directions(X, k)`. It returns the $p \times k$ matrix $W$ whose columns are perpendicular unit
        eigenvectors for the $k$ largest eigenvalues, in their order. Signs are free, and so is the choice among equal eigenvalues.
      de: >-
        Schreiben Sie `pca_directions(X, k)`. Die Funktion gibt die $p \times k$-Matrix $W$ zurück, deren Spalten
        zueinander senkrechte, normierte Eigenvektoren zu den $k$ größten Eigenwerten sind, in deren Reihenfolge. Die
        Vorzeichen sind frei, ebenso die Wahl bei gleichen Eigenwerten.
    hint:
      en: The variance along each column must be its eigenvalue. Try $k = 1$ and $k = p$ as well.
      de: Die Varianz entlang jeder Spalte muss ihr Eigenwert sein. Probieren Sie auch $k = 1$ und $k = p$.

  - id: components_needed
    points: 2
    call: [X, share]
    title: {en: How many components, de: Wie viele Komponenten}
    prompt:
      en: >-
        Write `components_needed(X, share)`. It returns the smallest number of components that together keep at least
        this share of the total variance. The rule of thumb is `share = 0.8`.
      de: >-
        Schreiben Sie `components_needed(X, share)`. Die Funktion gibt die kleinste Zahl von Komponenten zurück, die
        zusammen mindestens diesen Anteil der Gesamtvarianz erhalten. Als Faustregel gilt `share = 0.8`.
    hint:
      en: Add up the shares one by one, and count how many it takes. The answer is never 0.
      de: Addieren Sie die Anteile nacheinander und zählen Sie, wie viele nötig sind. Die Antwort ist nie 0.

  - id: pca_scores
    points: 2
    call: [X, k]
    compare: scores
    eigenvalues: kept_variances
    title: {en: Scores, de: Komponentenwerte}
    prompt:
      en: Write `pca_scores(X, k)`. It returns the $n \times k$ matrix $Z = X_c W$.
      de: Schreiben Sie `pca_scores(X, k)`. Die Funktion gibt die $n \times k$-Matrix $Z = X_c W$ zurück.
    hint:
      en: The columns must have mean 0, be uncorrelated, and have the eigenvalues as their variances.
      de: Die Spalten müssen den Mittelwert 0 haben, unkorreliert sein und die Eigenwerte als Varianzen haben.

  - id: reconstruct
    points: 2
    call: [X, k]
    title: {en: The way back, de: Der Weg zurück}
    prompt:
      en: >-
        Write `reconstruct(X, k)`. It returns the $n \times p$ matrix $\hat{X}$ that the first $k$ components give back:
        $Z W^T$, with the means added again.
      de: >-
        Schreiben Sie `reconstruct(X, k)`. Die Funktion gibt die $n \times p$-Matrix $\hat{X}$ zurück, die sich aus den
        ersten $k$ Komponenten zurückgewinnen lässt: $Z W^T$, zuzüglich der Mittelwerte.
    hint:
      en: With $k = p$ you must get `X` itself.
      de: Mit $k = p$ muss wieder `X` herauskommen.

  - id: reconstruction_error
    call: [X, k]
    tolerance: {absolute: 1e-4, relative: 1e-4}
    title: {en: What is lost, de: Was verloren geht}
    prompt:
      en: >-
        Write `reconstruction_error(X, k)`. It returns the sum of the squares of all entries of $X - \hat{X}$, divided
        by $n - 1$. Compare it with the eigenvalues that you left out.
      de: >-
        Schreiben Sie `reconstruction_error(X, k)`. Die Funktion gibt die Quadratsumme aller Einträge von $X - \hat{X}$
        zurück, geteilt durch $n - 1$. Vergleichen Sie sie mit den weggelassenen Eigenwerten.
    hint:
      en: The result is one number. It falls as $k$ grows, and is 0 at $k = p$.
      de: Das Ergebnis ist eine einzige Zahl. Sie fällt mit wachsendem $k$ und ist bei $k = p$ gleich 0.

  - id: conditions
    points: 2
    title: {en: What defines the components, de: Was die Komponenten festlegt}
    prompt:
      en: Each component is a weighted sum of the centred variables. Which conditions do principal components meet?
      de: Jede Komponente ist eine gewichtete Summe der zentrierten Variablen. Welche Bedingungen erfüllen Hauptkomponenten?
    answer: [a, c, e]
    options:
      a:
        text: {en: The weights of each form a vector of length 1., de: Die Gewichte jeder Komponente bilden einen Vektor der Länge 1.}
        feedback:
          en: Without this, larger weights would give any variance you like.
          de: Sonst ließe sich mit größeren Gewichten jede beliebige Varianz erreichen.
      b:
        text: {en: All weights are positive., de: Alle Gewichte sind positiv.}
        feedback:
          en: Look at the signs in the columns that `pca_directions` returns for your example.
          de: Sehen Sie sich die Vorzeichen in den Spalten an, die `pca_directions` für Ihr Beispiel liefert.
      c:
        text: {en: They are uncorrelated with each other., de: Sie sind untereinander unkorreliert.}
        feedback:
          en: So none repeats what an earlier one has said.
          de: So wiederholt keine, was eine frühere schon gesagt hat.
      d:
        text: {en: Each has variance 1., de: Jede hat die Varianz 1.}
        feedback:
          en: Work out the variance of each column of your scores.
          de: Berechnen Sie die Varianz jeder Spalte Ihrer Komponentenwerte.
      e:
        text: {en: Their variances fall from the first to the last., de: Ihre Varianzen fallen von der ersten zur letzten.}
        feedback:
          en: Each takes as much as it can of the variance that is left.
          de: Jede nimmt so viel wie möglich von der Varianz, die noch übrig ist.

  - id: first_component
    title: {en: The first component, de: Die erste Komponente}
    prompt:
      en: You turn an axis through the centre of the cloud. At which position is it the first component?
      de: Sie drehen eine Achse um die Mitte der Punktwolke. In welcher Stellung ist sie die erste Komponente?
    answer: c
    options:
      a:
        text: {en: Where it points at the farthest observation, de: Wenn sie auf die entfernteste Beobachtung zeigt}
        feedback:
          en: All observations have a say, not only the most extreme one.
          de: Alle Beobachtungen reden mit, nicht nur die extremste.
      b:
        text: {en: Where it is the regression line of one variable on another, de: Wenn sie die Regressionsgerade einer Variablen auf eine andere ist}
        feedback:
          en: A regression line changes when the variables swap roles. A PCA treats them all alike.
          de: Eine Regressionsgerade ändert sich, wenn die Variablen die Rollen tauschen. Eine PCA behandelt alle gleich.
      c:
        text: {en: Where the projections on it have the largest variance, de: Wenn die Projektionen auf sie die größte Varianz haben}
        feedback:
          en: That variance is the first eigenvalue. The squared distances to the axis are then smallest too.
          de: Diese Varianz ist der erste Eigenwert. Zugleich sind dann die quadrierten Abstände zur Achse am kleinsten.
      d:
        text: {en: Where half of the observations lie on each side, de: Wenn auf jeder Seite die Hälfte der Beobachtungen liegt}
        feedback:
          en: In a symmetric cloud, that holds at every position.
          de: In einer symmetrischen Wolke gilt das in jeder Stellung.

mistakes:
  not-centred:
    credit: 0.25
    title: {en: Not centred, de: Nicht zentriert}
    message:
      en: The mean of each variable was not subtracted.
      de: Der Mittelwert jeder Variablen wurde nicht abgezogen.
    advice:
      en: Each function gets the raw `X`, so each must see to the centring, for example by calling `centre`.
      de: Jede Funktion erhält das rohe `X` und muss daher selbst zentrieren, etwa durch einen Aufruf von `centre`.
  input-returned:
    credit: 0
    title: {en: Input returned unchanged, de: Eingabe unverändert zurückgegeben}
    message:
      en: Your function returns `X` as it got it.
      de: Ihre Funktion gibt `X` so zurück, wie sie es erhalten hat.
    advice:
      en: Check that you return the new matrix.
      de: Prüfen Sie, ob Sie die neue Matrix zurückgeben.
  centred-along-wrong-axis:
    credit: 0.25
    title: {en: Wrong means subtracted, de: Falsche Mittelwerte abgezogen}
    message:
      en: You subtracted the mean of each row, or of the whole matrix.
      de: Sie haben den Mittelwert jeder Zeile oder der ganzen Matrix abgezogen.
    advice:
      en: Each variable has a mean of its own, and variables are columns.
      de: Jede Variable hat ihren eigenen Mittelwert, und die Variablen stehen in den Spalten.
    python: {en: Check the argument `axis`., de: Prüfen Sie das Argument `axis`.}
    r: {en: 'See `?colMeans`.', de: 'Siehe `?colMeans`.'}
  deviation-for-variance:
    title: {en: Standard deviation in place of variance, de: Standardabweichung statt Varianz}
    message:
      en: This is the standard deviation of the projections.
      de: Das ist die Standardabweichung der Projektionen.
    advice:
      en: The variance is its square.
      de: Die Varianz ist ihr Quadrat.
  one-too-few:
    title: {en: One component too few, de: Eine Komponente zu wenig}
    message:
      en: Your count is always one too low.
      de: Ihre Anzahl ist immer um eins zu klein.
    advice:
      en: The component that takes the sum over the limit counts too.
      de: Die Komponente, mit der die Summe die Grenze erreicht, zählt mit.
    python:
      en: "`argmax` and `searchsorted` give an index, and indices start at 0."
      de: "`argmax` und `searchsorted` liefern einen Index, und Indizes beginnen bei 0."
  one-too-many:
    title: {en: One component too many, de: Eine Komponente zu viel}
    message:
      en: Your count is always one too high.
      de: Ihre Anzahl ist immer um eins zu groß.
    advice:
      en: Stop as soon as the sum reaches the share.
      de: Hören Sie auf, sobald die Summe den Anteil erreicht.
    r: {en: "`which` counts from 1 already.", de: "`which` zählt bereits ab 1."}
  share-ignored:
    title: {en: Always 80 per cent, de: Immer 80 Prozent}
    message:
      en: Your function always uses 0.8, whatever `share` it is given.
      de: Ihre Funktion rechnet immer mit 0,8, gleich welches `share` sie erhält.
    advice:
      en: Use the argument in place of the number.
      de: Verwenden Sie das Argument statt der Zahl.
  means-not-added:
    title: {en: Means not added again, de: Mittelwerte nicht wieder addiert}
    message:
      en: Your reconstruction is still centred.
      de: Ihre Rekonstruktion ist noch zentriert.
    advice:
      en: It has the shape of the cloud, but lies around 0. Undo the centring last.
      de: Sie hat die Form der Wolke, liegt aber um 0. Machen Sie zuletzt das Zentrieren rückgängig.
  mean-of-squares:
    title: {en: Averaged over all entries, de: Über alle Einträge gemittelt}
    message:
      en: You divided by the number of entries, $np$.
      de: Sie haben durch die Zahl der Einträge geteilt, also durch $np$.
    advice:
      en: With the divisor on the sheet, the error is a variance that you can compare with the eigenvalues.
      de: Mit dem Teiler vom Blatt ist der Fehler eine Varianz, die Sie mit den Eigenwerten vergleichen können.
  norm-not-squared:
    title: {en: Root of the sum of squares, de: Wurzel der Quadratsumme}
    message:
      en: You used the norm of the differences, which is the root of their sum of squares.
      de: Sie haben die Norm der Differenzen verwendet, also die Wurzel ihrer Quadratsumme.
    advice:
      en: Only the squares add up as variances do. Leave out the root.
      de: Nur die Quadrate addieren sich wie Varianzen. Lassen Sie die Wurzel weg.
