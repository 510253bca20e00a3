order: 5
title: {en: Collinearity, de: Kollinearität}
data: collinear.csv
introduction:
  en: |
    What happens when a variable adds nothing new? `collinear.csv` holds five invented variables. You join `x1` and
    `x2` to a third one, three times over, and read the eigenvalues of their **correlation matrix** like an X-ray:

    - *exact*: `x1`, `x2`, `x3`, where `x3` is the sum of the other two
    - *near*: `x1`, `x2`, `x4`, where `x4` is that sum with a little noise
    - *normal*: `x1`, `x2`, `x5`, where `x5` has nothing to do with the others

    Keep the variables in this order, and eigenvalues in descending order. Small numbers matter here, so do not round.
    Do not type in results either: your script is also run on other data.
  de: |
    Was geschieht, wenn eine Variable nichts Neues beiträgt? `collinear.csv` enthält fünf erfundene Variablen. Sie
    ergänzen `x1` und `x2` dreimal um eine dritte und lesen die Eigenwerte der **Korrelationsmatrix** wie ein Röntgenbild:

    - *exakt* (`exact`): `x1`, `x2`, `x3`, wobei `x3` die Summe der beiden anderen ist
    - *beinahe* (`near`): `x1`, `x2`, `x4`, wobei `x4` diese Summe mit etwas Rauschen ist
    - *normal* (`normal`): `x1`, `x2`, `x5`, wobei `x5` mit den anderen nichts zu tun hat

    Behalten Sie diese Reihenfolge der Variablen bei und ordnen Sie Eigenwerte absteigend. Hier zählen kleine Zahlen,
    runden Sie also nicht. Tippen Sie auch keine Ergebnisse ab: Ihr Skript läuft auch auf anderen Daten.
discussion:
  en: Look at the last eigenvector in the exact case. How could it tell you which variables depend on each other?
  de: Sehen Sie sich im exakten Fall den letzten Eigenvektor an. Wie verrät er, welche Variablen voneinander abhängen?

tasks:
  - id: lambda_exact
    points: 2
    compare: eigenvalues
    title: {en: 'Exact: eigenvalues', de: 'Exakt: Eigenwerte'}
    prompt:
      en: Compute the three eigenvalues of the correlation matrix of `x1`, `x2` and `x3`, as the vector `lambda_exact`.
      de: Berechnen Sie die drei Eigenwerte der Korrelationsmatrix von `x1`, `x2` und `x3` als Vektor `lambda_exact`.
    hint: &sum
      en: The eigenvalues of a correlation matrix add up to the number of variables.
      de: Die Eigenwerte einer Korrelationsmatrix summieren sich zur Zahl der Variablen.

  - id: rank_exact
    title: {en: 'Exact: rank', de: 'Exakt: Rang'}
    prompt:
      en: >-
        Give the rank of that matrix as `rank_exact`: the number of eigenvalues that are not 0. Computers round, so
        treat anything below $10^{-8}$ as 0.
      de: >-
        Geben Sie den Rang dieser Matrix als `rank_exact` an, also die Zahl der Eigenwerte, die nicht 0 sind. Computer
        runden; behandeln Sie deshalb alles unter $10^{-8}$ als 0.
    hint: &count
      en: Count the eigenvalues above the limit $10^{-8}$.
      de: Zählen Sie die Eigenwerte über der Grenze $10^{-8}$.

  - id: det_exact
    points: 0.5
    tolerance: {absolute: 1e-6, relative: 1e-4}
    title: {en: 'Exact: determinant', de: 'Exakt: Determinante'}
    prompt:
      en: Compute its determinant as `det_exact`.
      de: Berechnen Sie ihre Determinante als `det_exact`.
    hint: &product
      en: You can check a determinant against the eigenvalues of the same matrix.
      de: Eine Determinante können Sie an den Eigenwerten derselben Matrix überprüfen.

  - id: R_near
    title: {en: 'Near: correlations', de: 'Beinahe: Korrelationen'}
    prompt:
      en: Compute the $3 \times 3$ correlation matrix of `x1`, `x2` and `x4` as `R_near`. Does any entry look alarming?
      de: Berechnen Sie die $3 \times 3$-Korrelationsmatrix von `x1`, `x2` und `x4` als `R_near`. Wirkt ein Eintrag beunruhigend?
    hint:
      en: It is symmetric, with ones on its diagonal.
      de: Sie ist symmetrisch und hat Einsen auf der Diagonalen.

  - id: lambda_near
    points: 2
    compare: eigenvalues
    title: {en: 'Near: eigenvalues', de: 'Beinahe: Eigenwerte'}
    prompt:
      en: Compute the three eigenvalues of that matrix, as the vector `lambda_near`.
      de: Berechnen Sie die drei Eigenwerte dieser Matrix als Vektor `lambda_near`.
    hint: *sum

  - id: rank_near
    points: 0.5
    title: {en: 'Near: rank', de: 'Beinahe: Rang'}
    prompt:
      en: Give its rank as `rank_near`, with the same limit for 0.
      de: Geben Sie ihren Rang als `rank_near` an, mit derselben Grenze für 0.
    hint: *count

  - id: det_near
    tolerance: {absolute: 5e-7, relative: 1e-3}
    title: {en: 'Near: determinant', de: 'Beinahe: Determinante'}
    prompt:
      en: Compute its determinant as `det_near`, right to at least six decimals.
      de: Berechnen Sie ihre Determinante als `det_near`, auf mindestens sechs Nachkommastellen genau.
    hint: *product

  - id: vif_near
    points: 2
    tolerance: {absolute: 0.005, relative: 1e-3}
    title: {en: 'Near: variance inflation', de: 'Beinahe: Varianzinflation'}
    prompt:
      en: >-
        Regress a variable on the other two, with an intercept. Its *variance inflation factor* is $1 / (1 - R^2)$,
        which is also its entry on the diagonal of the inverse correlation matrix. Compute the factors of `x1`, `x2`
        and `x4`, as the vector `vif_near`.
      de: >-
        Regressieren Sie eine Variable auf die beiden anderen, mit Achsenabschnitt. Ihr *Varianzinflationsfaktor* ist
        $1 / (1 - R^2)$ und zugleich ihr Eintrag auf der Diagonalen der inversen Korrelationsmatrix. Berechnen Sie die
        Faktoren von `x1`, `x2` und `x4` als Vektor `vif_near`.
    hint: &at_least_one
      en: There is one factor for each variable, and none can be below 1.
      de: Es gibt einen Faktor je Variable, und keiner kann unter 1 liegen.

  - id: lambda_normal
    compare: eigenvalues
    title: {en: 'Normal: eigenvalues', de: 'Normal: Eigenwerte'}
    prompt:
      en: Compute the three eigenvalues of the correlation matrix of `x1`, `x2` and `x5`, as the vector `lambda_normal`.
      de: Berechnen Sie die drei Eigenwerte der Korrelationsmatrix von `x1`, `x2` und `x5` als Vektor `lambda_normal`.
    hint: *sum

  - id: rank_normal
    points: 0.5
    title: {en: 'Normal: rank', de: 'Normal: Rang'}
    prompt:
      en: Give the rank of that matrix as `rank_normal`.
      de: Geben Sie den Rang dieser Matrix als `rank_normal` an.
    hint: *count

  - id: det_normal
    points: 0.5
    title: {en: 'Normal: determinant', de: 'Normal: Determinante'}
    prompt:
      en: Compute its determinant as `det_normal`.
      de: Berechnen Sie ihre Determinante als `det_normal`.
    hint: *product

  - id: vif_normal
    tolerance: {absolute: 0.005, relative: 1e-5}
    title: {en: 'Normal: variance inflation', de: 'Normal: Varianzinflation'}
    prompt:
      en: Compute the variance inflation factors of `x1`, `x2` and `x5`, as the vector `vif_normal`.
      de: Berechnen Sie die Varianzinflationsfaktoren von `x1`, `x2` und `x5` als Vektor `vif_normal`.
    hint: *at_least_one

  - id: zero_eigenvalue
    title: {en: An eigenvalue of 0, de: Ein Eigenwert 0}
    prompt:
      en: What does it mean when a correlation matrix has the eigenvalue 0?
      de: Was bedeutet es, wenn eine Korrelationsmatrix den Eigenwert 0 hat?
    answer: b
    options:
      a:
        text: {en: One of the variables is constant., de: Eine der Variablen ist konstant.}
        feedback:
          en: A constant has no correlations at all. In your exact case, all three variables vary.
          de: Für eine Konstante gibt es gar keine Korrelationen. In Ihrem exakten Fall streuen alle drei Variablen.
      b:
        text:
          en: One variable can be computed exactly, as a linear function of the others.
          de: Eine Variable lässt sich exakt als lineare Funktion der anderen berechnen.
        feedback:
          en: Some combination of the variables has no variance, so the data lies in a space of fewer dimensions.
          de: Eine Kombination der Variablen hat keine Varianz, die Daten liegen also in einem Raum mit weniger Dimensionen.
      c:
        text: {en: One variable is uncorrelated with the others., de: Eine Variable ist mit den anderen unkorreliert.}
        feedback:
          en: That nearly holds for `x5`. Is any of your `lambda_normal` close to 0?
          de: Das gilt annähernd für `x5`. Liegt ein Wert in Ihrem `lambda_normal` nahe bei 0?
      d:
        text: {en: Two variables must have a correlation of 1 or −1., de: Zwei Variablen müssen mit 1 oder −1 korrelieren.}
        feedback:
          en: That would be enough, but is it needed? Look at the correlations of `x1`, `x2` and `x3`.
          de: Das würde genügen, aber ist es nötig? Sehen Sie sich die Korrelationen von `x1`, `x2` und `x3` an.

  - id: pairwise
    title: {en: What pairs can hide, de: Was Paare verbergen können}
    prompt:
      en: Why can collinearity go unnoticed if you look only at the correlations between pairs?
      de: Warum kann Kollinearität unbemerkt bleiben, wenn Sie nur die paarweisen Korrelationen ansehen?
    answer: a
    options:
      a:
        text:
          en: Several variables together can determine another, although none does so alone.
          de: Mehrere Variablen können gemeinsam eine weitere festlegen, obwohl keine das allein tut.
        feedback:
          en: Eigenvalues and variance inflation factors look at all variables at once, and so they show it.
          de: Eigenwerte und Varianzinflationsfaktoren betrachten alle Variablen zugleich und decken es deshalb auf.
      b:
        text: {en: Correlations depend on the units., de: Korrelationen hängen von den Einheiten ab.}
        feedback:
          en: They do not. Multiply `x1` by 10 and compute them again.
          de: Das tun sie nicht. Multiplizieren Sie `x1` mit 10 und berechnen Sie sie erneut.
      c:
        text:
          en: Collinearity is a curved relation, which correlations miss.
          de: Kollinearität ist ein gekrümmter Zusammenhang, den Korrelationen übersehen.
        feedback:
          en: Nothing is curved about the way in which `x3` and `x4` were made.
          de: An der Art, wie `x3` und `x4` entstanden sind, ist nichts gekrümmt.
      d:
        text: {en: The sample is too small to estimate them well., de: 'Die Stichprobe ist zu klein, um sie gut zu schätzen.'}
        feedback:
          en: With a million rows, the correlations would be much the same.
          de: Mit einer Million Zeilen wären die Korrelationen kaum anders.

mistakes:
  noise-counted:
    credit: 0.25
    title: {en: Rounding noise counted, de: Rundungsrest mitgezählt}
    message:
      en: You counted every eigenvalue, also one that is only rounding noise.
      de: Sie haben jeden Eigenwert gezählt, auch einen, der nur ein Rundungsrest ist.
    advice:
      en: A computed 0 is seldom exactly 0. Compare with the limit on the sheet, not with 0 itself.
      de: Eine berechnete 0 ist selten genau 0. Vergleichen Sie mit der Grenze auf dem Blatt statt mit 0 selbst.
  small-taken-for-zero:
    credit: 0.25
    title: {en: A small value taken for 0, de: Kleinen Wert für 0 gehalten}
    message:
      en: You treated a small value as 0, although it is far above rounding noise.
      de: Sie haben einen kleinen Wert als 0 behandelt, obwohl er weit über einem Rundungsrest liegt.
    advice:
      en: Just that value tells near collinearity from exact collinearity. Do not round it away.
      de: Genau dieser Wert unterscheidet annähernde von exakter Kollinearität. Runden Sie ihn nicht weg.
  zero-left-out:
    credit: 0.75
    title: {en: Last eigenvalue left out, de: Letzten Eigenwert weggelassen}
    message:
      en: You left out the last eigenvalue.
      de: Sie haben den letzten Eigenwert weggelassen.
    advice:
      en: Three variables have three eigenvalues, and here the smallest says the most.
      de: Zu drei Variablen gehören drei Eigenwerte, und hier sagt der kleinste am meisten.
  tolerance-for-vif:
    title: {en: Reciprocals of the inflation factors, de: Kehrwerte der Inflationsfaktoren}
    message:
      en: These are the values $1 - R^2$, known as tolerances.
      de: Das sind die Werte $1 - R^2$, die sogenannten Toleranzen.
    advice:
      en: An inflation factor grows with collinearity. Take the reciprocals.
      de: Ein Inflationsfaktor wächst mit der Kollinearität. Bilden Sie die Kehrwerte.
  r-not-squared:
    title: {en: R in place of its square, de: R statt seines Quadrats}
    message:
      en: You used the multiple correlation $R$ where the formula has $R^2$.
      de: Sie haben die multiple Korrelation $R$ eingesetzt, wo in der Formel $R^2$ steht.
    advice:
      en: Only the square is the share of variance that the other variables explain.
      de: Erst das Quadrat ist der Varianzanteil, den die anderen Variablen erklären.
  r-squared-twice:
    title: {en: R² squared again, de: R² noch einmal quadriert}
    message:
      en: You squared $R^2$ once more.
      de: Sie haben $R^2$ noch einmal quadriert.
    advice:
      en: What a regression reports is the square already.
      de: Was eine Regression ausgibt, ist bereits das Quadrat.
  no-intercept:
    title: {en: Regression without an intercept, de: Regression ohne Achsenabschnitt}
    message:
      en: Your regressions have no intercept.
      de: Ihre Regressionen haben keinen Achsenabschnitt.
    advice:
      en: The means then distort the fit. Add a column of ones, or centre the variables.
      de: Dann verzerren die Mittelwerte die Anpassung. Ergänzen Sie eine Spalte aus Einsen oder zentrieren Sie die Variablen.
    python:
      en: Neither `lstsq` nor `variance_inflation_factor` from statsmodels adds that column for you.
      de: Weder `lstsq` noch `variance_inflation_factor` aus statsmodels ergänzt diese Spalte von selbst.
    r:
      en: "`lm` fits an intercept, unless the formula has `- 1` or `0 +`."
      de: "`lm` schätzt einen Achsenabschnitt, außer die Formel enthält `- 1` oder `0 +`."
  r-squared-for-vif:
    title: {en: Stopped at $R^2$, de: Bei $R^2$ stehen geblieben}
    message:
      en: These are the values of $R^2$ of the regressions.
      de: Das sind die Werte von $R^2$ der Regressionen.
    advice:
      en: The factor is computed from $R^2$, and is never below 1.
      de: Der Faktor wird aus $R^2$ berechnet und ist nie kleiner als 1.
  inverted-by-entry:
    credit: 0
    title: {en: Inverted entry by entry, de: Eintragsweise invertiert}
    message:
      en: These are the reciprocals of the diagonal, not the diagonal of the inverse.
      de: Das sind die Kehrwerte der Diagonalen und nicht die Diagonale der Inversen.
    advice:
      en: The correlations play no part in that. Invert the matrix as a whole.
      de: Die Korrelationen spielen dabei keine Rolle. Invertieren Sie die Matrix als Ganzes.
    python: {en: See `np.linalg.inv`., de: Siehe `np.linalg.inv`.}
    r: {en: 'See `?solve`.', de: 'Siehe `?solve`.'}
