order: 1
title: {en: Linear maps, de: Lineare Abbildungen}
settings:
  hidden_data: false
  tolerance: {decimals: 2}
introduction:
  en: |
    A matrix moves every point of the plane: it sends the column vector $x$ to $Ax$. Before you use matrices on
    data, get a feeling for what they do. This sheet has four of them:

    - a general map, $A = \begin{pmatrix} 2 & 1 \\ 1 & 3 \end{pmatrix}$
    - a stretch, $D = \begin{pmatrix} 3 & 0 \\ 0 & 0.5 \end{pmatrix}$
    - a quarter turn, $Q = \begin{pmatrix} 0 & -1 \\ 1 & 0 \end{pmatrix}$
    - a shear, $H = \begin{pmatrix} 1 & 1.5 \\ 0 & 1 \end{pmatrix}$

    Work **by hand** and type in your results, right to two decimals. Only the figure needs code. Type a vector as
    `[1, 2]` in Python or `c(1, 2)` in R, and a matrix row by row, as `[[1, 2], [3, 4]]` or `rbind(c(1, 2), c(3, 4))`.
  de: |
    Eine Matrix bewegt jeden Punkt der Ebene: Sie bildet den Spaltenvektor $x$ auf $Ax$ ab. Bevor Sie Matrizen auf
    Daten anwenden, sollen Sie ein Gefühl dafür bekommen, was sie tun. Auf diesem Blatt gibt es vier:

    - eine allgemeine Abbildung, $A = \begin{pmatrix} 2 & 1 \\ 1 & 3 \end{pmatrix}$
    - eine Streckung, $D = \begin{pmatrix} 3 & 0 \\ 0 & 0{,}5 \end{pmatrix}$
    - eine Vierteldrehung, $Q = \begin{pmatrix} 0 & -1 \\ 1 & 0 \end{pmatrix}$
    - eine Scherung, $H = \begin{pmatrix} 1 & 1{,}5 \\ 0 & 1 \end{pmatrix}$

    Rechnen Sie **von Hand** und tragen Sie die Ergebnisse auf zwei Nachkommastellen genau ein. Nur die Zeichnung
    braucht Code. Einen Vektor schreiben Sie in Python als `[1, 2]` und in R als `c(1, 2)`, eine Matrix zeilenweise
    als `[[1, 2], [3, 4]]` oder `rbind(c(1, 2), c(3, 4))`.
discussion:
  en: Where in $A$ do you find the images of $(1, 0)$ and $(0, 1)$? How do all other images follow from these two?
  de: Wo in $A$ finden Sie die Bilder von $(1, 0)$ und $(0, 1)$? Wie ergeben sich alle anderen Bilder aus diesen beiden?

tasks:
  - id: images
    points: 2
    title: {en: Five points under A, de: Fünf Punkte unter A}
    prompt:
      en: >-
        Where does $A$ send the points $(1, 0)$, $(0, 1)$, $(1, 1)$, $(1, -1)$ and $(2, 1)$? Give `images` as a
        $5 \times 2$ matrix, with one image in each row, in this order.
      de: >-
        Wohin bildet $A$ die Punkte $(1, 0)$, $(0, 1)$, $(1, 1)$, $(1, -1)$ und $(2, 1)$ ab? Geben Sie `images` als
        $5 \times 2$-Matrix an, mit einem Bildpunkt je Zeile, in dieser Reihenfolge.
    hint:
      en: Each coordinate of an image is the dot product of one row of the matrix with the point.
      de: Jede Koordinate eines Bildpunkts ist das Skalarprodukt einer Zeile der Matrix mit dem Punkt.

  - id: determinants
    points: 2
    title: {en: Determinants, de: Determinanten}
    prompt:
      en: Give the determinants of $A$, $D$, $Q$ and $H$, in this order, as the vector `determinants`.
      de: Geben Sie die Determinanten von $A$, $D$, $Q$ und $H$ in dieser Reihenfolge als Vektor `determinants` an.
    hint:
      en: Multiply along each of the two diagonals, and take care with negative entries.
      de: Multiplizieren Sie entlang der beiden Diagonalen, und achten Sie auf negative Einträge.

  - id: traces
    title: {en: Traces, de: Spuren}
    prompt:
      en: Give the traces of $A$, $D$, $Q$ and $H$, in this order, as the vector `traces`.
      de: Geben Sie die Spuren von $A$, $D$, $Q$ und $H$ in dieser Reihenfolge als Vektor `traces` an.
    hint:
      en: Only the diagonal from top left to bottom right counts.
      de: Es zählt nur die Diagonale von links oben nach rechts unten.

  - id: corner_images
    points: 2
    title: {en: One point under four maps, de: Ein Punkt unter vier Abbildungen}
    prompt:
      en: >-
        Where do $A$, $D$, $Q$ and $H$ each send the corner $(1, 1)$ of the unit square? Give `corner_images` as a
        $4 \times 2$ matrix, with one row for each map, in this order.
      de: >-
        Wohin bilden $A$, $D$, $Q$ und $H$ jeweils die Ecke $(1, 1)$ des Einheitsquadrats ab? Geben Sie
        `corner_images` als $4 \times 2$-Matrix an, mit einer Zeile je Abbildung, in dieser Reihenfolge.
    hint:
      en: Write the point as a column, to the right of the matrix. A sketch shows whether the result makes sense.
      de: Schreiben Sie den Punkt als Spalte rechts neben die Matrix. Eine Skizze zeigt, ob das Ergebnis plausibel ist.

  - id: square_figure
    points: 2
    title: {en: The unit square and its image, de: Das Einheitsquadrat und sein Bild}
    prompt:
      en: Draw the unit square and its image under $A$, each as a closed line or a polygon.
      de: Zeichnen Sie das Einheitsquadrat und sein Bild unter $A$, jeweils als geschlossenen Linienzug oder als Polygon.
    hint:
      en: Straight lines stay straight, so it is enough to map the four corners and join them in turn.
      de: Geraden bleiben gerade. Es genügt also, die vier Ecken abzubilden und der Reihe nach zu verbinden.
    panels:
      - {outline: square, label: {en: The unit square, de: Das Einheitsquadrat}}
      - {outline: parallelogram, label: {en: Its image, de: Sein Bild}}

  - id: area
    title: {en: Determinant and area, de: Determinante und Fläche}
    prompt:
      en: What does the determinant of a map say about the area of a shape?
      de: Was sagt die Determinante einer Abbildung über den Flächeninhalt einer Figur?
    answer: b
    options:
      a:
        text: {en: The area grows by adding the determinant., de: Zum Flächeninhalt wird die Determinante addiert.}
        feedback:
          en: Then even a single point would gain an area. Try a very small square.
          de: Dann bekäme selbst ein einzelner Punkt eine Fläche. Probieren Sie es mit einem winzigen Quadrat.
      b:
        text:
          en: The area is multiplied by the absolute value of the determinant.
          de: Der Flächeninhalt wird mit dem Betrag der Determinante multipliziert.
        feedback:
          en: The factor is the same for every shape. A negative determinant means that the map also mirrors.
          de: Der Faktor ist für jede Figur derselbe. Bei negativer Determinante spiegelt die Abbildung außerdem.
      c:
        text:
          en: The area is multiplied by the square of the determinant.
          de: Der Flächeninhalt wird mit dem Quadrat der Determinante multipliziert.
        feedback:
          en: Sketch the rectangle that $D$ makes of the unit square, and work out its area.
          de: Skizzieren Sie das Rechteck, das $D$ aus dem Einheitsquadrat macht, und berechnen Sie seine Fläche.
      d:
        text:
          en: Nothing, unless the map keeps right angles.
          de: Nichts, außer wenn die Abbildung rechte Winkel erhält.
        feedback:
          en: The shear does not keep them. Work out base times height for its image of the unit square.
          de: Die Scherung erhält sie nicht. Berechnen Sie Grundseite mal Höhe für ihr Bild des Einheitsquadrats.

  - id: no_eigenvector
    title: {en: Directions that stay, de: 'Richtungen, die bleiben'}
    prompt:
      en: A map sends an *eigenvector* to a multiple of itself. Which map has no real eigenvector?
      de: Einen *Eigenvektor* bildet eine Abbildung auf ein Vielfaches seiner selbst ab. Welche Abbildung hat keinen reellen Eigenvektor?
    answer: c
    options:
      a:
        text: {en: The general map $A$, de: Die allgemeine Abbildung $A$}
        feedback:
          en: $A$ turns $(1, 0)$ to the left and $(0, 1)$ to the right. What happens somewhere in between?
          de: $A$ dreht $(1, 0)$ nach links und $(0, 1)$ nach rechts. Was geschieht irgendwo dazwischen?
      b:
        text: {en: The stretch $D$, de: Die Streckung $D$}
        feedback:
          en: An eigenvector may change its length. See what $D$ does to the two axes.
          de: Ein Eigenvektor darf seine Länge ändern. Sehen Sie sich an, was $D$ mit den beiden Achsen macht.
      c:
        text: {en: The quarter turn $Q$, de: Die Vierteldrehung $Q$}
        feedback:
          en: It turns every vector by 90°, so none stays on its own line.
          de: Sie dreht jeden Vektor um 90°, also bleibt keiner auf seiner Geraden.
      d:
        text: {en: The shear $H$, de: Die Scherung $H$}
        feedback:
          en: It tilts almost every vector, but not all. Try the horizontal axis.
          de: Sie kippt fast jeden Vektor, aber nicht alle. Probieren Sie die waagerechte Achse.

mistakes:
  diagonal-only:
    credit: 0.25
    title: {en: Only the diagonal applied, de: Nur die Diagonale angewendet}
    message:
      en: You multiplied each coordinate by its entry on the diagonal, and left out the other entries.
      de: Sie haben jede Koordinate mit ihrem Diagonaleintrag multipliziert und die übrigen Einträge weggelassen.
    advice:
      en: Each new coordinate draws on both old ones. Go along a whole row of the matrix.
      de: In jede neue Koordinate gehen beide alten ein. Gehen Sie eine ganze Zeile der Matrix entlang.
  filled-by-column:
    credit: 0.75
    title: {en: Matrix filled column by column, de: Matrix spaltenweise gefüllt}
    message:
      en: Your numbers are right, but they run down the columns where they should run along the rows.
      de: Ihre Zahlen stimmen, laufen aber die Spalten hinab statt die Zeilen entlang.
    advice:
      en: Each row should hold one point. Print your matrix to check.
      de: Jede Zeile soll einen Punkt enthalten. Geben Sie Ihre Matrix zur Kontrolle aus.
    r:
      en: "`matrix` fills columns first, unless you pass `byrow = TRUE`."
      de: "`matrix` füllt zuerst die Spalten, außer mit `byrow = TRUE`."
  multiplied-from-left:
    title: {en: Point on the wrong side, de: Punkt auf der falschen Seite}
    message:
      en: You combined the point with the columns of each matrix, not with its rows.
      de: Sie haben den Punkt mit den Spalten jeder Matrix verrechnet statt mit ihren Zeilen.
    advice:
      en: That applies the transpose, which is the same map only if the matrix is symmetric. The point goes on the right.
      de: So wenden Sie die Transponierte an, und die ist nur bei symmetrischen Matrizen dieselbe Abbildung. Der Punkt gehört nach rechts.
