starter:
  how: >-
    Lösen Sie jede Aufgabe unter ihrer Überschrift und behalten Sie die Namen der Variablen bei. Ersetzen Sie
    jedes `{nothing}` durch Ihren eigenen Code. Die Datendateien müssen neben dieser Datei liegen.
  stamp: Diese Datei gehört zu Ihren eigenen Daten. Behalten Sie diese Zeile.
  questions: Fragen
  answers: >-
    Die Fragen stehen auf dem Aufgabenblatt. Schreiben Sie eine Zahl oder einen Text in Anführungszeichen.
    Mehrere Namen oder Optionen schreiben Sie als einen Text mit Kommas.
  one: eine von {keys}
  several: alle zutreffenden von {keys}
  text: Ihre Antwort in Worten
