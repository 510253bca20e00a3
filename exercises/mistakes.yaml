# Texts for mistakes that occur in many exercises. Any solver can use these codes.
# An exercise replaces one by giving the same code under its own `mistakes`.

not-centred:
  title: {en: Not centred, de: Nicht zentriert}
  message:
    en: The mean of each variable was not subtracted.
    de: Der Mittelwert jeder Variablen wurde nicht abgezogen.
  advice:
    en: The result then describes where the data lies, not how it varies. Centre the data first.
    de: Das Ergebnis beschreibt dann die Lage der Daten statt ihrer Streuung. Zentrieren Sie die Daten zuerst.
  python:
    en: The argument `axis` of `mean` says along which direction it averages.
    de: Das Argument `axis` von `mean` legt fest, in welcher Richtung gemittelt wird.
  r:
    en: See `?scale` and its argument `center`.
    de: Siehe `?scale` und das Argument `center`.

not-scaled:
  credit: 0
  title: {en: Not scaled, de: Nicht skaliert}
  message:
    en: The variables are centred, but not scaled to variance 1.
    de: Die Variablen sind zentriert, aber nicht auf Varianz 1 skaliert.
  advice:
    en: The variable with the largest unit then decides the components. Divide each by its standard deviation.
    de: Dann bestimmt die Variable mit den größten Zahlen die Komponenten. Teilen Sie jede durch ihre Standardabweichung.
  python:
    en: "`std` takes the arguments `axis`, `ddof` and `keepdims`."
    de: "`std` kennt die Argumente `axis`, `ddof` und `keepdims`."
  r:
    en: "`apply` runs a function such as `sd` on every row or column."
    de: "`apply` wendet eine Funktion wie `sd` auf jede Zeile oder Spalte an."

sd-with-n:
  title: {en: Standard deviation with n, de: Standardabweichung mit n}
  message:
    en: Your standard deviation divides by $n$, not by $n - 1$.
    de: Ihre Standardabweichung teilt durch $n$ statt durch $n - 1$.
  advice:
    en: That underestimates the spread of a sample, so every variance that follows is slightly off.
    de: Das unterschätzt die Streuung einer Stichprobe, sodass alle folgenden Varianzen etwas daneben liegen.
  python:
    en: NumPy's `std` and SciPy's `zscore` divide by $n$ unless you pass `ddof=1`. `StandardScaler` always does.
    de: "`std` von NumPy und `zscore` von SciPy teilen ohne `ddof=1` durch $n$, `StandardScaler` tut es immer."
  r:
    en: "`sd` and `scale` divide by $n - 1$ already."
    de: "`sd` und `scale` teilen bereits durch $n - 1$."

divided-by-variance:
  title: {en: Divided by the variance, de: Durch die Varianz geteilt}
  message:
    en: You divided by the variance, not by the standard deviation.
    de: Sie haben durch die Varianz geteilt statt durch die Standardabweichung.
  advice:
    en: The variance has the unit squared, so the result still depends on the unit. Divide by its root.
    de: Die Varianz hat die quadrierte Einheit, das Ergebnis hängt also weiter von der Einheit ab. Teilen Sie durch ihre Wurzel.
  python: {en: Use `std` in place of `var`., de: Verwenden Sie `std` statt `var`.}
  r: {en: Use `sd` in place of `var`., de: Verwenden Sie `sd` statt `var`.}

observations-standardised:
  credit: 0.25
  title: {en: Standardised along the wrong axis, de: Entlang der falschen Achse standardisiert}
  message:
    en: You standardised each observation across the variables, not each variable across the observations.
    de: Sie haben jede Beobachtung über die Variablen standardisiert statt jede Variable über die Beobachtungen.
  advice:
    en: That averages unlike units, and leaves one component with no variance. Work along the other axis.
    de: Das mittelt über verschiedene Einheiten und lässt eine Komponente ohne Varianz. Rechnen Sie entlang der anderen Achse.
  python:
    en: Check the argument `axis`. `zscore` and `StandardScaler` work on columns by default.
    de: Prüfen Sie das Argument `axis`. `zscore` und `StandardScaler` arbeiten von sich aus spaltenweise.
  r:
    en: "`scale` works on columns, and the second argument of `apply` chooses rows or columns."
    de: "`scale` arbeitet spaltenweise, und das zweite Argument von `apply` wählt Zeilen oder Spalten."

one-sd-for-all:
  credit: 0.25
  title: {en: One standard deviation for all variables, de: Eine Standardabweichung für alle Variablen}
  message:
    en: You divided everything by one standard deviation, taken over the whole matrix.
    de: Sie haben alles durch eine einzige Standardabweichung geteilt, berechnet über die ganze Matrix.
  advice:
    en: The variables then keep their unequal scales. Each needs its own standard deviation.
    de: Die Variablen behalten dann ihre ungleichen Skalen. Jede braucht ihre eigene Standardabweichung.
  python:
    en: Without `axis`, `std` gives one number for the whole array.
    de: Ohne `axis` liefert `std` eine Zahl für das ganze Array.
  r:
    en: "`sd` of a matrix is one number. `apply` gives one for each row or column."
    de: "`sd` einer Matrix ist eine einzige Zahl. `apply` liefert eine je Zeile oder Spalte."

scaled-to-range:
  credit: 0.25
  title: {en: Scaled to the range 0 to 1, de: Auf den Bereich 0 bis 1 skaliert}
  message:
    en: You scaled each variable to the range from 0 to 1.
    de: Sie haben jede Variable auf den Bereich von 0 bis 1 skaliert.
  advice:
    en: That gives neither mean 0 nor equal variances. Use the mean and the standard deviation, not the extremes.
    de: Das ergibt weder Mittelwert 0 noch gleiche Varianzen. Verwenden Sie Mittelwert und Standardabweichung statt der Extremwerte.
  python:
    en: "`MinMaxScaler` does not standardise."
    de: "`MinMaxScaler` standardisiert nicht."
  r: {en: 'See `?scale`.', de: 'Siehe `?scale`.'}

divided-by-n:
  title: {en: Divided by n, de: Durch n geteilt}
  message:
    en: You divided by $n$, not by $n - 1$.
    de: Sie haben durch $n$ geteilt statt durch $n - 1$.
  advice:
    en: The mean is estimated from the same data, so dividing by $n$ makes every variance a little too small.
    de: Der Mittelwert ist aus denselben Daten geschätzt, daher macht das Teilen durch $n$ jede Varianz etwas zu klein.
  python:
    en: "`np.cov` divides by $n - 1$ unless you pass `bias=True` or `ddof=0`. `np.var` and `np.std` need `ddof=1`."
    de: "`np.cov` teilt durch $n - 1$, außer mit `bias=True` oder `ddof=0`. `np.var` und `np.std` brauchen `ddof=1`."
  r:
    en: "`cov`, `var` and `prcomp` divide by $n - 1$, but `princomp` by $n$."
    de: "`cov`, `var` und `prcomp` teilen durch $n - 1$, `princomp` dagegen durch $n$."

no-divisor:
  title: {en: Sums of products not divided, de: Produktsummen nicht geteilt}
  message:
    en: These are the sums of products. They were not divided by anything.
    de: Das sind die Summen der Produkte. Sie wurden durch nichts geteilt.
  advice:
    en: Such sums grow with the sample. A covariance is their average, with the divisor $n - 1$.
    de: Solche Summen wachsen mit der Stichprobe. Eine Kovarianz ist ihr Durchschnitt, mit dem Teiler $n - 1$.
  python: {en: "`np.cov` divides for you.", de: "`np.cov` übernimmt das Teilen."}
  r: {en: "`cov` divides for you, `crossprod` does not.", de: "`cov` übernimmt das Teilen, `crossprod` nicht."}

divided-by-variables:
  title: {en: Divided by the number of variables, de: Durch die Zahl der Variablen geteilt}
  message:
    en: Your divisor comes from the number of variables, not from the number of observations.
    de: Ihr Teiler stammt von der Zahl der Variablen statt von der Zahl der Beobachtungen.
  advice:
    en: Each sum has one term per observation, so that is the count to average over.
    de: Jede Summe hat einen Term je Beobachtung; über deren Anzahl wird also gemittelt.
  python:
    en: "`len` of a matrix counts its rows. Look at `shape`."
    de: "`len` einer Matrix zählt ihre Zeilen. Sehen Sie sich `shape` an."
  r: {en: Check `nrow` against `ncol`., de: Vergleichen Sie `nrow` mit `ncol`.}

between-observations:
  credit: 0
  title: {en: Matrix between observations, de: Matrix zwischen Beobachtungen}
  message:
    en: Your matrix compares observations with each other, not variables.
    de: Ihre Matrix vergleicht Beobachtungen miteinander statt Variablen.
  advice:
    en: The later steps need one row and one column per variable. Swap rows and columns of the data that you pass in.
    de: Die späteren Schritte brauchen eine Zeile und eine Spalte je Variable. Vertauschen Sie Zeilen und Spalten der übergebenen Daten.
  python:
    en: NumPy's `cov` and `corrcoef` take rows as variables, and pandas takes columns. See `rowvar`.
    de: "`cov` und `corrcoef` von NumPy nehmen Zeilen als Variablen, pandas nimmt Spalten. Siehe `rowvar`."
  r:
    en: "`cov` and `cor` take columns as variables, and `t` transposes."
    de: "`cov` und `cor` nehmen Spalten als Variablen, und `t` transponiert."

covariance-for-correlation:
  credit: 0.25
  title: {en: Covariance in place of correlation, de: Kovarianz statt Korrelation}
  message:
    en: You used covariances where correlations are asked for.
    de: Sie haben Kovarianzen verwendet, wo Korrelationen verlangt sind.
  advice:
    en: The two agree only when every variance is 1. Divide each covariance by both standard deviations.
    de: Beide stimmen nur überein, wenn jede Varianz 1 ist. Teilen Sie jede Kovarianz durch beide Standardabweichungen.
  python: {en: See `np.corrcoef`., de: Siehe `np.corrcoef`.}
  r: {en: 'See `?cor` and `?cov2cor`.', de: 'Siehe `?cor` und `?cov2cor`.'}

ascending-order:
  title: {en: Eigenvalues in ascending order, de: Eigenwerte aufsteigend geordnet}
  message:
    en: Your eigenvalues are right, but in ascending order.
    de: Ihre Eigenwerte stimmen, sind aber aufsteigend geordnet.
  advice:
    en: The first component must be the one with the most variance. Reverse the eigenvalues, and the eigenvectors with them.
    de: Die erste Komponente muss die mit der größten Varianz sein. Kehren Sie die Eigenwerte um und die Eigenvektoren mit ihnen.
  python:
    en: "`eigh` returns the smallest first. The slice `[::-1]` reverses an axis."
    de: "`eigh` liefert den kleinsten zuerst. Der Slice `[::-1]` kehrt eine Achse um."
  r:
    en: "`eigen` returns the largest first; `sort` needs `decreasing = TRUE`."
    de: "`eigen` liefert den größten zuerst; `sort` braucht `decreasing = TRUE`."

not-sorted:
  title: {en: Eigenvalues not sorted, de: Eigenwerte nicht sortiert}
  message:
    en: Your eigenvalues are right, but your code does not sort them.
    de: Ihre Eigenwerte stimmen, aber Ihr Code sortiert sie nicht.
  advice:
    en: Components are numbered by their variance. Sort the eigenvalues downward, and the eigenvectors with them.
    de: Komponenten werden nach ihrer Varianz nummeriert. Sortieren Sie die Eigenwerte absteigend und die Eigenvektoren mit ihnen.
  python:
    en: "`eig` promises no order. `np.argsort` gives one order that you can apply to both."
    de: "`eig` garantiert keine Reihenfolge. `np.argsort` liefert eine, die Sie auf beide anwenden können."
  r:
    en: "`order` gives one order that you can apply to both."
    de: "`order` liefert eine Reihenfolge, die Sie auf beide anwenden können."

standard-deviations:
  title: {en: Standard deviations in place of eigenvalues, de: Standardabweichungen statt Eigenwerte}
  message:
    en: These are the standard deviations of the components, not their variances.
    de: Das sind die Standardabweichungen der Komponenten und nicht ihre Varianzen.
  advice:
    en: Only variances add up to the total variance. The eigenvalues are the squares of your values.
    de: Nur Varianzen summieren sich zur Gesamtvarianz. Die Eigenwerte sind die Quadrate Ihrer Werte.
  python: {en: Look for a `sqrt` or `std` too many., de: Suchen Sie nach einem überzähligen `sqrt` oder `std`.}
  r:
    en: "`prcomp` and `princomp` report `sdev`, which are standard deviations."
    de: "`prcomp` und `princomp` liefern mit `sdev` Standardabweichungen."

singular-values:
  title: {en: Singular values in place of eigenvalues, de: Singulärwerte statt Eigenwerte}
  message:
    en: These are the singular values of the data, not the eigenvalues of its covariance matrix.
    de: Das sind die Singulärwerte der Daten und nicht die Eigenwerte ihrer Kovarianzmatrix.
  advice: &from_singular_values
    en: Singular values grow with the sample. A variance is a squared singular value, divided by $n - 1$.
    de: Singulärwerte wachsen mit der Stichprobe. Eine Varianz ist ein quadrierter Singulärwert, geteilt durch $n - 1$.
  python:
    en: In scikit-learn, `singular_values_` is not `explained_variance_`.
    de: In scikit-learn ist `singular_values_` nicht dasselbe wie `explained_variance_`.
  r:
    en: The part `d` of `svd` holds singular values.
    de: Der Teil `d` von `svd` enthält Singulärwerte.

squared-singular-values:
  title: {en: Squared singular values not divided, de: Quadrierte Singulärwerte nicht geteilt}
  message:
    en: These are the squared singular values of the data. They were not divided by anything.
    de: Das sind die quadrierten Singulärwerte der Daten. Sie wurden durch nichts geteilt.
  advice: *from_singular_values

squared-eigenvalues:
  title: {en: Eigenvalues squared, de: Eigenwerte quadriert}
  message:
    en: These are the squares of the eigenvalues.
    de: Das sind die Quadrate der Eigenwerte.
  advice:
    en: Decomposing the covariance matrix gives variances already. Only the singular values of the data need squaring.
    de: Die Zerlegung der Kovarianzmatrix liefert bereits Varianzen. Nur die Singulärwerte der Daten muss man quadrieren.

shares-of-variance:
  title: {en: Shares in place of eigenvalues, de: Anteile statt Eigenwerte}
  message:
    en: These are the components' shares of the total variance, not the eigenvalues.
    de: Das sind die Anteile der Komponenten an der Gesamtvarianz und nicht die Eigenwerte.
  advice:
    en: Shares have lost the scale of the data, so they no longer rebuild the matrix. Do not divide by the sum.
    de: Anteile haben die Skala der Daten verloren und ergeben die Matrix nicht mehr. Teilen Sie nicht durch die Summe.
  python:
    en: In scikit-learn, the attribute that ends in `ratio_` holds shares.
    de: In scikit-learn enthält das Attribut mit der Endung `ratio_` Anteile.
  r:
    en: "`summary` of a PCA shows shares in its second row."
    de: "`summary` einer PCA zeigt in der zweiten Zeile Anteile."

vectors-not-sorted:
  title: {en: Eigenvectors not sorted with their values, de: Eigenvektoren nicht mitsortiert}
  message:
    en: The eigenvectors are right, but they are not in the order of the eigenvalues.
    de: Die Eigenvektoren stimmen, stehen aber nicht in der Reihenfolge der Eigenwerte.
  advice:
    en: Each column belongs to one eigenvalue. When you sort the values, put the columns in the same order.
    de: Jede Spalte gehört zu einem Eigenwert. Wenn Sie die Werte sortieren, ordnen Sie die Spalten genauso um.
  python: &columns_python
    en: "`A[:, order]` picks columns, and `A[order]` picks rows."
    de: "`A[:, order]` wählt Spalten aus, `A[order]` dagegen Zeilen."
  r: &columns_r
    en: "`A[, order]` picks columns, and `A[order, ]` picks rows."
    de: "`A[, order]` wählt Spalten aus, `A[order, ]` dagegen Zeilen."

rows-reordered:
  title: {en: Rows reordered in place of columns, de: Zeilen statt Spalten umgeordnet}
  message:
    en: You reordered the rows of the eigenvector matrix, not its columns.
    de: Sie haben die Zeilen der Eigenvektormatrix umgeordnet statt ihrer Spalten.
  advice:
    en: That shuffles the entries within each vector. The matrix stays orthogonal, but holds no eigenvectors.
    de: Das vertauscht die Einträge innerhalb jedes Vektors. Die Matrix bleibt orthogonal, enthält aber keine Eigenvektoren.
  python: *columns_python
  r: *columns_r

vectors-in-rows:
  title: {en: Eigenvectors in rows, de: Eigenvektoren in den Zeilen}
  message:
    en: "Your matrix is transposed: the eigenvectors are its rows, not its columns."
    de: "Ihre Matrix ist transponiert: Die Eigenvektoren stehen in den Zeilen statt in den Spalten."
  advice:
    en: It is still orthogonal, but it turns the data the opposite way, so the correlations stay. Transpose it.
    de: Sie ist zwar orthogonal, dreht die Daten aber in die Gegenrichtung, sodass Korrelationen bleiben. Transponieren Sie sie.
  python:
    en: scikit-learn's `components_` and the `Vh` of an SVD hold vectors in rows.
    de: "`components_` von scikit-learn und `Vh` aus einer SVD enthalten die Vektoren zeilenweise."
  r:
    en: "`eigen` and `prcomp` give vectors in columns already, so look for a `t` too many."
    de: "`eigen` und `prcomp` liefern die Vektoren schon spaltenweise; suchen Sie also ein überzähliges `t`."

absolute-values:
  title: {en: Absolute values of the eigenvectors, de: Beträge der Eigenvektoren}
  message:
    en: You took the absolute value of every entry of the eigenvectors.
    de: Sie haben von jedem Eintrag der Eigenvektoren den Betrag genommen.
  advice:
    en: Only the sign of a whole vector is free. The signs within it give its direction, so keep them.
    de: Nur das Vorzeichen eines ganzen Vektors ist frei. Die Vorzeichen darin bestimmen seine Richtung; behalten Sie sie.
  python: &drop_abs {en: Leave out `abs`., de: Lassen Sie `abs` weg.}
  r: *drop_abs

loadings:
  title: {en: Loadings in place of unit vectors, de: Ladungen statt Einheitsvektoren}
  message:
    en: "These are loadings: each eigenvector is multiplied by the root of its eigenvalue."
    de: "Das sind Ladungen: Jeder Eigenvektor ist mit der Wurzel seines Eigenwerts multipliziert."
  advice:
    en: Such a matrix stretches the data as well as turning it. Leave the vectors at length 1.
    de: Eine solche Matrix dreht die Daten nicht nur, sie streckt sie auch. Belassen Sie die Vektoren bei Länge 1.
  python:
    en: "`eigh` and `components_` give unit vectors already."
    de: "`eigh` und `components_` liefern bereits Einheitsvektoren."
  r:
    en: "`eigen` and the `rotation` of `prcomp` give unit vectors already."
    de: "`eigen` und `rotation` aus `prcomp` liefern bereits Einheitsvektoren."

transpose-forgotten:
  title: {en: Eigenvector matrix the wrong way round, de: Eigenvektormatrix falsch herum verwendet}
  message:
    en: You multiplied by the eigenvector matrix where its transpose is needed, or the other way round.
    de: Sie haben mit der Eigenvektormatrix multipliziert, wo ihre Transponierte nötig ist, oder umgekehrt.
  advice:
    en: That also turns the data, but not onto its principal axes. A score is the dot product of an observation with an eigenvector.
    de: Auch das dreht die Daten, aber nicht auf ihre Hauptachsen. Ein Komponentenwert ist das Skalarprodukt einer Beobachtung mit einem Eigenvektor.
  python: {en: "`.T` transposes.", de: "`.T` transponiert."}
  r: {en: "`t` transposes.", de: "`t` transponiert."}

unscaled-data-projected:
  title: {en: Unscaled data projected, de: Unskalierte Daten projiziert}
  message:
    en: You projected the data from before it was standardised.
    de: Sie haben die Daten projiziert, wie sie vor dem Standardisieren waren.
  advice:
    en: The eigenvectors fit only the data that they came from. Project the standardised data.
    de: Die Eigenvektoren passen nur zu den Daten, aus denen sie stammen. Projizieren Sie die standardisierten Daten.

whitened:
  title: {en: Components scaled to variance 1, de: Komponenten auf Varianz 1 skaliert}
  message:
    en: You scaled each component to variance 1.
    de: Sie haben jede Komponente auf Varianz 1 skaliert.
  advice:
    en: That hides how much variance each one carries. Only turn the data.
    de: Das verdeckt, wie viel Varianz jede einzelne trägt. Drehen Sie die Daten nur.
  python: {en: Leave out `whiten=True`., de: Lassen Sie `whiten=True` weg.}
  r: {en: Do not `scale` the scores., de: Wenden Sie `scale` nicht auf die Komponentenwerte an.}

correlation-for-covariance:
  credit: 0.25
  title: {en: Correlation in place of covariance, de: Korrelation statt Kovarianz}
  message:
    en: You used correlations or standardised data where covariances are asked for.
    de: Sie haben Korrelationen oder standardisierte Daten verwendet, wo Kovarianzen verlangt sind.
  advice:
    en: Standardising gives every variable the same weight, which is another analysis. Here the units stay.
    de: Das Standardisieren gibt jeder Variablen dasselbe Gewicht, und das ist eine andere Analyse. Hier bleiben die Einheiten erhalten.
  python: {en: "`np.cov` keeps the units.", de: "`np.cov` behält die Einheiten bei."}
  r:
    en: "`cov` keeps the units. `scale` only centres if you pass `scale = FALSE`."
    de: "`cov` behält die Einheiten bei. Mit `scale = FALSE` zentriert `scale` nur."

determinant-added:
  title: {en: Products added in the determinant, de: Produkte in der Determinante addiert}
  message:
    en: You added the products of the two diagonals.
    de: Sie haben die Produkte der beiden Diagonalen addiert.
  advice:
    en: Two equal columns span no area, so your formula must give 0 for them. Check its signs.
    de: Zwei gleiche Spalten spannen keine Fläche auf, Ihre Formel muss dafür also 0 ergeben. Prüfen Sie die Vorzeichen.

determinant-of-diagonal:
  credit: 0.25
  title: {en: Determinant from the diagonal alone, de: Determinante nur aus der Diagonalen}
  message:
    en: You multiplied the entries on the diagonal and left out the others.
    de: Sie haben die Einträge der Diagonalen multipliziert und die übrigen weggelassen.
  advice:
    en: That works for triangular matrices only. In general the other diagonal counts too.
    de: Das geht nur bei Dreiecksmatrizen. Im Allgemeinen zählt auch die Nebendiagonale.

trace-of-all-entries:
  credit: 0.25
  title: {en: All entries added for the trace, de: Für die Spur alle Einträge addiert}
  message:
    en: You added up all entries of the matrix.
    de: Sie haben alle Einträge der Matrix addiert.
  advice:
    en: Entries off the main diagonal do not count towards the trace.
    de: Einträge außerhalb der Hauptdiagonalen zählen nicht zur Spur.

root-not-halved:
  title: {en: Quadratic formula not halved, de: In der Lösungsformel nicht halbiert}
  message:
    en: In the quadratic formula, all or part of the numerator was not divided by 2.
    de: In der Lösungsformel wurde der Zähler nicht oder nur zum Teil durch 2 geteilt.
  advice: &test_the_roots
    en: Test your eigenvalues. Their sum must be the trace, and their product the determinant.
    de: Machen Sie die Probe. Die Summe der Eigenwerte muss die Spur sein, ihr Produkt die Determinante.

root-forgotten:
  title: {en: Root of the discriminant not taken, de: Wurzel aus der Diskriminante vergessen}
  message:
    en: You used the discriminant itself where the quadratic formula has its square root.
    de: Sie haben die Diskriminante selbst eingesetzt, wo in der Lösungsformel ihre Wurzel steht.
  advice: *test_the_roots

diagonal-for-eigenvalues:
  credit: 0
  title: {en: Diagonal entries in place of eigenvalues, de: Diagonaleinträge statt Eigenwerte}
  message:
    en: These are the entries on the diagonal of the matrix.
    de: Das sind die Einträge auf der Diagonalen der Matrix.
  advice:
    en: You can read eigenvalues off a triangular matrix only. Here the other entries move them apart.
    de: Ablesen lassen sich Eigenwerte nur bei einer Dreiecksmatrix. Hier treiben die übrigen Einträge sie auseinander.

not-unit-length:
  title: {en: Vector not of length 1, de: Vektor nicht auf Länge 1 gebracht}
  message:
    en: The direction is right, but the vector was not scaled to length 1.
    de: Die Richtung stimmt, aber der Vektor wurde nicht auf Länge 1 gebracht.
  advice:
    en: A vector of another length stretches what you project on it. Divide it by the root of its sum of squares.
    de: Ein Vektor anderer Länge streckt, was Sie auf ihn projizieren. Teilen Sie ihn durch die Wurzel seiner Quadratsumme.
  python: {en: See `np.linalg.norm`., de: Siehe `np.linalg.norm`.}

other-component:
  title: {en: The other component, de: Die andere Komponente}
  message:
    en: This belongs to the other eigenvalue.
    de: Das gehört zum anderen Eigenwert.
  advice:
    en: Components are numbered from the largest eigenvalue down. Check which one you picked.
    de: Die Komponenten werden vom größten Eigenwert an abwärts gezählt. Prüfen Sie, welche Sie gewählt haben.
  python:
    en: Python counts from 0, and `eigh` returns the smallest eigenvalue first.
    de: Python zählt ab 0, und `eigh` liefert den kleinsten Eigenwert zuerst.

percentages:
  credit: 0.75
  title: {en: Percentages in place of shares, de: Prozentzahlen statt Anteile}
  message:
    en: You worked in per cent, where shares between 0 and 1 are asked for.
    de: Sie haben in Prozent gerechnet, verlangt sind aber Anteile zwischen 0 und 1.
  advice:
    en: Leave out the factor 100.
    de: Lassen Sie den Faktor 100 weg.

shares-of-deviations:
  title: {en: Shares of standard deviations, de: Anteile der Standardabweichungen}
  message:
    en: You took shares of the components' standard deviations, not of their variances.
    de: Sie haben Anteile aus den Standardabweichungen der Komponenten gebildet statt aus ihren Varianzen.
  advice:
    en: Only variances add up to a total that can be shared out.
    de: Nur Varianzen summieren sich zu einem Ganzen, das sich aufteilen lässt.
  r:
    en: "`sdev` holds standard deviations."
    de: "`sdev` enthält Standardabweichungen."

means-recycled:
  title: {en: Means subtracted down the columns, de: Mittelwerte spaltenabwärts abgezogen}
  message:
    en: The means were subtracted in turn down each column, so many entries lost another variable's mean.
    de: Die Mittelwerte wurden reihum die Spalten hinab abgezogen, bei vielen Einträgen also der einer anderen Variablen.
  advice:
    en: After centring, every column must have mean 0. Check that before you go on.
    de: Nach dem Zentrieren muss jede Spalte den Mittelwert 0 haben. Prüfen Sie das, bevor Sie weiterrechnen.
  r:
    en: R repeats a vector down the columns when you subtract it from a matrix. See `?sweep` and `?scale`.
    de: R wiederholt einen Vektor spaltenabwärts, wenn Sie ihn von einer Matrix abziehen. Siehe `?sweep` und `?scale`.
