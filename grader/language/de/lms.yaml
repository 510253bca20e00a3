lms:
  score: "Ergebnis des Arbeitsblatts: {score} von {maximum} Punkten."
  penalty: "Darin ist ein Abzug von {penalty} wegen verspäteter Abgabe enthalten."
  scaled: "Das entspricht hier {grade} von {maximum}."
  report: "Laden Sie die Datei mit Ihrem Bericht herunter und öffnen Sie sie im Browser: Dort wird jede Aufgabe erklärt."
