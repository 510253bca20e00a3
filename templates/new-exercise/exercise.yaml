title: Study time of twelve invented students
data: study.csv
tasks:
  - {id: mean, prompt: Compute the mean of the column `hours` in `study.csv`.}
  - {id: sd, prompt: Compute the sample standard deviation of `hours`.}
  - {id: z, points: 2, prompt: Standardise `hours` to mean 0 and standard deviation 1.}
  - id: unit
    prompt: What is the unit of $z$?
    answer: b
    options: {a: {text: Hours, feedback: Divide hours by hours.}, b: {text: It has none, feedback: Hours cancel.}}
