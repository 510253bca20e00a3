feedback:
  percent: "{n}\u00a0%"
  points: {one: "{n} Punkt", other: "{n} Punkte"}
  days: {one: "{n} Tag", other: "{n} Tage"}
  hours: {one: "{n} Stunde", other: "{n} Stunden"}
  minutes: {one: "{n} Minute", other: "{n} Minuten"}

  report: Ihre Auswertung
  score: "Punkte: {score} von {max}"
  so_far: bisher
  tasks: Aufgaben
  task: Aufgabe {n}
  first_fix: Zuerst verbessern
  go_to: Zu Aufgabe {n}
  nothing_to_fix: Nichts zu verbessern. Sehr gut!
  notes: Zu Ihrer Abgabe
  began_at: Die Ursache liegt in
  expected: Erwartet
  chosen: Ihre Wahl
  right_option: Richtige Antwort
  figure: Ihre Abbildung {n}
  other_figures: Ihre weiteren Abbildungen
  output: Ausgabe Ihres Programms
  outcome:
    correct: Richtig
    carried: Folgerichtig
    partial: Teilpunkte
    incorrect: Noch nicht richtig
    invalid: Nicht lesbar
    missing: Fehlt
    pending: Noch nicht bewertet
  standing:
    title:
      graded: Verspätet abgegeben
      review: Noch nicht endgültig
      missing: Keine Abgabe
    missing: Von Ihnen liegt keine Abgabe vor, daher gibt es keine Punktzahl. Falls Sie doch abgegeben haben, wenden Sie sich bitte an Ihre Lehrperson.
    held: Jemand sieht sich Ihre Abgabe noch an, bevor diese Punktzahl gilt. Den Grund finden Sie in den Hinweisen.
    pending:
      one: Eine Aufgabe wird noch bewertet und kann bis zu {points} bringen.
      other: "{n} Aufgaben werden noch bewertet und können bis zu {points} bringen."
    late: Ihre Abgabe ging {time} nach Ablauf der Frist ein.
    penalty: Erreicht haben Sie {raw}; der Abzug für die Verspätung beträgt {penalty}.
  override:
    title: Von Hand bewertet
    automatic: Die unten beschriebene automatische Prüfung ergab {points}.
    stale: Diese Bewertung galt einer früheren Fassung Ihrer Abgabe.
  maps:
    show: Werte anzeigen
    yours: Ihr Ergebnis
    expected: Erwartet
    differs: Abweichungen
    difference: Abweichungen
    units: in Einheiten von
    input: "Aufgerufen mit:"
    subtraction: Ihr Wert − erwartet
  window:
    matrix: Gezeigt sind die Zeilen {rows} und die Spalten {columns} der Matrix ({size}).
    vector: Gezeigt sind die Einträge {columns} von {size}.
  identities:
    title: Passen Ihre Ergebnisse zusammen?
    about: Diese Gleichungen wurden mit Ihren eigenen Werten geprüft. Punkte gibt es dafür nicht.
    holds: gilt
    fails: gilt nicht
    gap: größte Abweichung {gap}
  reveal:
    verdicts: Diese Auswertung nennt nur die Bewertungen, ohne Hinweise und erwartete Werte.
    hints: Diese Auswertung gibt Hinweise, nennt aber keine erwarteten Werte oder Antworten.

  sheet:
    title: Übungsblatt
    or: oder
    give:
      value: "Variable:"
      function: "Funktion:"
      figure: "Ihr Programm soll zeichnen:"
      choice: "Wählen Sie eine Antwort. Eintrag in `answers`:"
      choices: "Wählen Sie alle zutreffenden Antworten. Eintrag in `answers`:"
      cloze: "Füllen Sie jede Lücke unter ihrem Namen aus. Eintrag in `answers`:"
      text: "Antworten Sie in eigenen Worten. Eintrag in `answers`:"
    discussion: Zur Diskussion
    no_points: ohne Punkte
    handing_in: So geben Sie ab
    file: >-
      Ergänzen Sie eine der Vorlagen und geben Sie diese ab: ein Skript (`.py`, `.R`) oder ein Notebook (`.ipynb`, `.Rmd`, `.qmd`).
      Die Datei wird von oben nach unten ausgeführt. Speichern Sie deshalb jedes Ergebnis unter dem Namen, den die Aufgabe nennt.
      Gibt es eine Datendatei, lesen Sie diese über ihren Namen ein und berechnen Sie Ihre Ergebnisse daraus.
    answers: >-
      Die Fragen beantworten Sie in derselben Datei in der Variablen `answers`. Ersetzen Sie jedes `"..."` durch den Buchstaben
      einer Antwort, eine Zahl oder einen Text. Gehören mehrere Namen in eine Lücke, geben Sie eine Liste an.
    check: "Vor der Abgabe können Sie Ihre Lösung prüfen. Führen Sie dazu im Ordner dieses Übungsblatts aus:"
    your_file: IHRE_DATEI

  class:
    title: Kursübersicht
    students: {one: "{n} Person", other: "{n} Personen"}
    more: und {n} weitere
    median: Median, von {max}
    mean: Mittelwert
    status: {graded: bewertet, review: in Prüfung, missing: ohne Abgabe}
    suspects:
      title: Zweifelhafte Musterlösungen
      about: Hieran sind fast alle gescheitert. Prüfen Sie Musterlösung und Aufgabentext, bevor Sie die Noten freigeben.
      right: "{n} von {of} richtig."
      left_out: "{n} ohne Antwort."
      same_answer: "{n} antworteten"
      same_result: "{n} kamen auf dasselbe falsche Ergebnis."
    mistakes:
      title: Häufigste Fehler
      about: Stoff für die nächste Sitzung. Jede Person zählt je Fehler einmal.
      none: Es wurde kein bekannter Fehler gefunden.
      examples: "Beispiele:"
      rarer: Seltenere Fehler ({n})
    tasks:
      difficulty: Schwierigkeit (erreichte Punkte)
      discrimination: Trennschärfe
      about: >-
        Je weniger Punkte erreicht wurden, desto schwerer ist die Aufgabe. Die Trennschärfe ist die Korrelation mit dem
        übrigen Blatt. Liegt sie nahe oder unter null, lösen starke Studierende die Aufgabe nicht besser als schwache.
    distribution:
      title: Punkteverteilung
      about: Personen nach Prozent der Höchstpunktzahl, vor Abzügen für Verspätung (n = {n}). Fehlende und zurückgehaltene Abgaben zählen nicht mit.
      pending: Noch nicht bewertete Aufgaben zählen als null.
    questions:
      chosen: Gewählt von
      wrong: Häufigste falsche Antwort
    waiting:
      title: In Prüfung oder ohne Abgabe
      about: "Mit `grader review` sehen und erledigen Sie, was noch offen ist. Nur bewertete Ergebnisse gehen an die Lernplattform."
      pending: "Wartet auf eine Bewertung:"
      other: Andere Gründe, siehe die Auswertungen.
      missing: Nichts abgegeben.
    leads:
      title: Auffälligkeiten
      about: Hier lohnt ein Blick. Eine Auffälligkeit beweist nichts und ändert nie die Punktzahl.
      further: Weitere Auffälligkeiten ({n})
      code: Fast gleicher Code ({share} Übereinstimmung, ohne die Vorlage)
      result: Dasselbe ungewöhnliche falsche Ergebnis
      data: Die Antworten der erstgenannten Person passen zu den Daten einer anderen
    table:
      title: Studierende
      search: Name oder Kennung suchen
      filter: Nach Status oder Fehler filtern
      everyone: Alle
      student: Kennung
      name: Name
      status: Status
      score: Punkte
      penalty: Abzug
      show_all: Alle Zeilen anzeigen
