gradebook:
  nothing-handed-in: Es wurde nichts abgegeben.
  not-marked-yet: Diese Abgabe ist eingegangen, die Korrektur ist aber noch nicht abgeschlossen.
  marked-by-hand: Diese Aufgabe wurde von Hand bewertet.
  stale-override: Die Punkte für {task} wurden von Hand vergeben; seitdem hat sich die Abgabe oder die Aufgabe geändert. Eine Lehrperson sieht sich das noch einmal an.
  draft: Dies ist ein Entwurf, der nicht zur Bewertung abgegeben wurde. Eine Lehrperson entscheidet, ob er zählt.
  not-on-roster: Diese Abgabe passt zu niemandem auf der Teilnahmeliste. Eine Lehrperson sieht sich das an.
  late-without-time: Diese Abgabe ist als verspätet gekennzeichnet, ihr Zeitpunkt ist aber nicht bekannt. Eine Lehrperson entscheidet über den Abzug.
  judge-died: Bei der Korrektur dieser Abgabe ist das Programm ausgefallen. Das liegt nicht an Ihnen; eine Lehrperson sieht sich das an.
