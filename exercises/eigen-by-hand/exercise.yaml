order: 2
title: {en: Eigenvalues by hand, de: Eigenwerte von Hand}
settings:
  hidden_data: false
  tolerance: {absolute: 0.001}
introduction:
  en: |
    The matrix $A = \begin{pmatrix} 2 & 1 \\ 1 & 3 \end{pmatrix}$ turns almost every vector. Two directions are
    special, and once you have found them you can take $A$ apart and put it together again. Every PCA does just this.

    Work **by hand**, with a calculator, and keep **four decimals**. A result may be off by 0.001. Type a vector as
    `[1, 2]` in Python or `c(1, 2)` in R, and a matrix row by row, as `[[1, 2], [3, 4]]` or `rbind(c(1, 2), c(3, 4))`.
  de: |
    Die Matrix $A = \begin{pmatrix} 2 & 1 \\ 1 & 3 \end{pmatrix}$ dreht fast jeden Vektor. Zwei Richtungen sind
    besonders, und wer sie kennt, kann $A$ zerlegen und wieder zusammensetzen. Genau das geschieht in jeder PCA.

    Rechnen Sie **von Hand**, mit Taschenrechner und **vier Nachkommastellen**. Ein Ergebnis darf um 0,001 abweichen.
    Einen Vektor schreiben Sie in Python als `[1, 2]` und in R als `c(1, 2)`, eine Matrix zeilenweise als
    `[[1, 2], [3, 4]]` oder `rbind(c(1, 2), c(3, 4))`.

tasks:
  - id: trace
    points: 0.5
    title: {en: Trace, de: Spur}
    prompt:
      en: The characteristic equation of $A$ is $\lambda^2 - t \lambda + d = 0$. Give the trace $t$ as `trace`.
      de: Die charakteristische Gleichung von $A$ lautet $\lambda^2 - t \lambda + d = 0$. Geben Sie die Spur $t$ als `trace` an.
    hint:
      en: Only the diagonal from top left to bottom right counts.
      de: Es zählt nur die Diagonale von links oben nach rechts unten.

  - id: determinant
    points: 0.5
    names: [det]
    title: {en: Determinant, de: Determinante}
    prompt:
      en: Give the determinant $d$ of $A$ as `determinant`.
      de: Geben Sie die Determinante $d$ von $A$ als `determinant` an.
    hint:
      en: Multiply along each of the two diagonals.
      de: Multiplizieren Sie entlang der beiden Diagonalen.

  - id: discriminant
    title: {en: Discriminant, de: Diskriminante}
    prompt:
      en: >-
        An equation $a x^2 + b x + c = 0$ has the discriminant $b^2 - 4ac$. Give that of the characteristic
        equation as `discriminant`.
      de: >-
        Eine Gleichung $a x^2 + b x + c = 0$ hat die Diskriminante $b^2 - 4ac$. Geben Sie die der
        charakteristischen Gleichung als `discriminant` an.
    hint:
      en: Write down $a$, $b$ and $c$ first, with their signs.
      de: Notieren Sie zuerst $a$, $b$ und $c$ mit ihren Vorzeichen.

  - id: lambda
    points: 2
    compare: eigenvalues
    title: {en: Eigenvalues, de: Eigenwerte}
    prompt:
      en: Solve the equation. Give both eigenvalues as a vector, the larger one first.
      de: Lösen Sie die Gleichung. Geben Sie beide Eigenwerte als Vektor an, den größeren zuerst.
    hint:
      en: Their sum must be the trace, and their product the determinant.
      de: Ihre Summe muss die Spur sein, ihr Produkt die Determinante.

  - id: v1
    compare: direction
    title: {en: First eigenvector, de: Erster Eigenvektor}
    prompt:
      en: Solve $(A - \lambda_1 I) v = 0$. Give one solution other than zero as the vector `v1`. Any length will do.
      de: Lösen Sie $(A - \lambda_1 I) v = 0$. Geben Sie eine von null verschiedene Lösung als Vektor `v1` an. Die Länge ist beliebig.
    hint: &choose_one
      en: Both rows say the same. Choose one coordinate freely, and solve one row for the other.
      de: Beide Zeilen sagen dasselbe. Wählen Sie eine Koordinate frei und lösen Sie eine Zeile nach der anderen Koordinate auf.

  - id: v2
    compare: direction
    title: {en: Second eigenvector, de: Zweiter Eigenvektor}
    prompt:
      en: Find an eigenvector for $\lambda_2$ in the same way, and give it as `v2`.
      de: Bestimmen Sie ebenso einen Eigenvektor zu $\lambda_2$ und geben Sie ihn als `v2` an.
    hint: *choose_one

  - id: Av1
    tolerance: {absolute: 0.002, relative: 0.001}
    title: {en: The test, de: Die Probe}
    prompt:
      en: Multiply $A$ by your `v1`, and give the resulting vector as `Av1`. Is it $\lambda_1 v_1$?
      de: Multiplizieren Sie $A$ mit Ihrem `v1` und geben Sie den Ergebnisvektor als `Av1` an. Ist er gleich $\lambda_1 v_1$?
    hint:
      en: Use `v1` at the length at which you gave it.
      de: Verwenden Sie `v1` in der Länge, in der Sie ihn angegeben haben.

  - id: V
    points: 2
    compare: eigenvectors
    title: {en: Unit vectors, de: Einheitsvektoren}
    prompt:
      en: >-
        Scale both eigenvectors to length 1. Give the $2 \times 2$ matrix `V` that has them as its **columns**, in
        the order of the eigenvalues. The sign of each column is free.
      de: >-
        Bringen Sie beide Eigenvektoren auf Länge 1. Geben Sie die $2 \times 2$-Matrix `V` an, die sie in der
        Reihenfolge der Eigenwerte als **Spalten** enthält. Das Vorzeichen jeder Spalte ist frei.
    hint:
      en: The squares of the entries in each column must add up to 1.
      de: Die Quadrate der Einträge jeder Spalte müssen sich zu 1 summieren.

  - id: dot
    points: 0.5
    tolerance: {absolute: 0.002}
    title: {en: Dot product, de: Skalarprodukt}
    prompt:
      en: Give the dot product of the two columns of $V$ as `dot`.
      de: Geben Sie das Skalarprodukt der beiden Spalten von $V$ als `dot` an.
    hint:
      en: Multiply the entries pairwise, with their signs, and add the products.
      de: Multiplizieren Sie die Einträge paarweise, mit Vorzeichen, und addieren Sie die Produkte.

  - id: V_Lambda
    points: 1.5
    compare: eigenvectors
    tolerance: {absolute: 0.002}
    title: {en: Put A together again, de: A wieder zusammensetzen}
    prompt:
      en: >-
        $\Lambda$ is the diagonal matrix of the eigenvalues. Give the $2 \times 2$ matrix $V \Lambda$ as `V_Lambda`.
        Then multiply it by $V^T$, and see for yourself that $A = V \Lambda V^T$.
      de: >-
        $\Lambda$ ist die Diagonalmatrix der Eigenwerte. Geben Sie die $2 \times 2$-Matrix $V \Lambda$ als `V_Lambda`
        an. Multiplizieren Sie sie dann mit $V^T$ und überzeugen Sie sich, dass $A = V \Lambda V^T$ gilt.
    hint:
      en: This is a matrix product, and the order of the factors matters.
      de: Das ist ein Matrixprodukt, und die Reihenfolge der Faktoren zählt.

  - id: eigenvector
    title: {en: What an eigenvector is, de: Was ein Eigenvektor ist}
    prompt:
      en: An eigenvector of a matrix is a vector, other than zero, that …
      de: Ein Eigenvektor einer Matrix ist ein von null verschiedener Vektor, …
    answer: d
    options:
      a:
        text: {en: the matrix leaves exactly as it is., de: den die Matrix völlig unverändert lässt.}
        feedback:
          en: That is a special case. Compare your `v1` with your `Av1`.
          de: Das ist nur ein Sonderfall. Vergleichen Sie Ihr `v1` mit Ihrem `Av1`.
      b:
        text: {en: keeps its length under the matrix., de: der unter der Matrix seine Länge behält.}
        feedback:
          en: A quarter turn keeps every length, and yet it has no real eigenvector.
          de: Eine Vierteldrehung erhält jede Länge und hat doch keinen reellen Eigenvektor.
      c:
        text: {en: is one of the columns of the matrix., de: der eine Spalte der Matrix ist.}
        feedback:
          en: The columns are the images of the axes. Is your `v1` a multiple of one of them?
          de: Die Spalten sind die Bilder der Achsen. Ist Ihr `v1` ein Vielfaches von einer davon?
      d:
        text: {en: the matrix sends to a multiple of itself., de: den die Matrix auf ein Vielfaches seiner selbst abbildet.}
        feedback:
          en: It stays on its line, and the eigenvalue is the factor by which it is stretched.
          de: Er bleibt auf seiner Geraden, und der Eigenwert ist der Faktor, um den er gestreckt wird.

  - id: perpendicular
    title: {en: Right angles, de: Rechte Winkel}
    prompt:
      en: For which matrices are eigenvectors with different eigenvalues sure to be perpendicular?
      de: Bei welchen Matrizen stehen Eigenvektoren zu verschiedenen Eigenwerten mit Sicherheit senkrecht aufeinander?
    answer: b
    options:
      a:
        text: {en: For all square matrices, de: Bei allen quadratischen Matrizen}
        feedback:
          en: Some books say so, but try the matrix with the rows $(1, 1)$ and $(0, 2)$.
          de: So steht es in manchen Büchern, aber probieren Sie die Matrix mit den Zeilen $(1, 1)$ und $(0, 2)$.
      b:
        text: {en: For symmetric matrices, de: Bei symmetrischen Matrizen}
        feedback:
          en: Every covariance matrix is symmetric, which is why principal axes meet at right angles.
          de: Jede Kovarianzmatrix ist symmetrisch, und deshalb stehen Hauptachsen senkrecht aufeinander.
      c:
        text: {en: For matrices with positive entries, de: Bei Matrizen mit positiven Einträgen}
        feedback:
          en: Try the matrix with the rows $(1, 4)$ and $(1, 1)$.
          de: Probieren Sie die Matrix mit den Zeilen $(1, 4)$ und $(1, 1)$.
      d:
        text: {en: For invertible matrices, de: Bei invertierbaren Matrizen}
        feedback:
          en: Being invertible only means that no eigenvalue is 0. It says nothing about angles.
          de: Invertierbar heißt nur, dass kein Eigenwert 0 ist. Über Winkel sagt das nichts.

identities:
  - {label: $A v_1 = \lambda_1 v_1$, left: mapped, right: stretched}
  - {label: $V^T V = I$, left: gram, right: identity}
  - {label: $A = V \Lambda V^T$, left: A, right: rebuilt}

mistakes:
  discriminant-added:
    title: {en: Wrong sign in the discriminant, de: Falsches Vorzeichen in der Diskriminante}
    message:
      en: You added the term $4ac$.
      de: Sie haben den Term $4ac$ addiert.
    advice:
      en: Put $a$, $b$ and $c$ into the formula once more, and watch the signs.
      de: Setzen Sie $a$, $b$ und $c$ noch einmal in die Formel ein und achten Sie auf die Vorzeichen.
  discriminant-quartered:
    credit: 0.75
    title: {en: Discriminant of the halved formula, de: Diskriminante der p-q-Formel}
    message:
      en: This is $(b/2)^2 - ac$, which stands under the root in another form of the quadratic formula.
      de: Das ist $(p/2)^2 - q$, der Term unter der Wurzel in der p-q-Formel.
    advice:
      en: It leads to the same eigenvalues, but the task asks for $b^2 - 4ac$.
      de: Er führt auf dieselben Eigenwerte, gefragt ist aber $b^2 - 4ac$.
  signs-of-roots:
    title: {en: Eigenvalues with the wrong sign, de: Eigenwerte mit falschem Vorzeichen}
    message:
      en: Both eigenvalues have the wrong sign.
      de: Beide Eigenwerte haben das falsche Vorzeichen.
    advice:
      en: The quadratic formula starts with $-b$, and here $b$ is negative itself.
      de: Die Lösungsformel beginnt mit $-b$, und $b$ ist hier selbst negativ.
  sign-in-eigenvector:
    title: {en: Sign lost in an eigenvector, de: Vorzeichen im Eigenvektor verloren}
    message:
      en: One coordinate has the wrong sign, compared with the other.
      de: Eine Koordinate hat im Verhältnis zur anderen das falsche Vorzeichen.
    advice: &put_back
      en: Put your vector back into one row of $(A - \lambda I) v = 0$. That row must come out as 0.
      de: Setzen Sie Ihren Vektor in eine Zeile von $(A - \lambda I) v = 0$ ein. Dabei muss 0 herauskommen.
  coordinates-swapped:
    title: {en: Coordinates swapped, de: Koordinaten vertauscht}
    message:
      en: The two coordinates have changed places.
      de: Die beiden Koordinaten haben die Plätze getauscht.
    advice: *put_back
  rows-scaled:
    title: {en: Factors in the wrong order, de: Faktoren in falscher Reihenfolge}
    message:
      en: This is $\Lambda V$, not $V \Lambda$.
      de: Das ist $\Lambda V$ und nicht $V \Lambda$.
    advice:
      en: A diagonal matrix on the left scales the rows. Each eigenvalue should stretch its own eigenvector.
      de: Eine Diagonalmatrix von links skaliert die Zeilen. Jeder Eigenwert soll aber seinen eigenen Eigenvektor strecken.
