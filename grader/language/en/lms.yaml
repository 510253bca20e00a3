# The comment beside a grade in the LMS. A later push finds these very sentences and replaces them, so that
# what people wrote stays. After a change of wording, the old sentences are left standing.
lms:
  score: "Worksheet result: {score} of {maximum} points."
  penalty: "This includes a deduction of {penalty} for late submission."
  scaled: "Here that counts as {grade} of {maximum}."
  report: "Download the file with your report and open it in a browser to see each task explained."
