starter:
  how: >-
    Solve each task below its heading, and keep the names of the variables. Replace each `{nothing}` with your
    own code. The data files must lie beside this file.
  stamp: This file belongs to your own data. Keep this line.
  questions: Questions
  answers: >-
    The questions are on the sheet. Write a number, or a text in quotation marks. Write several names or
    options as one text with commas.
  one: one of {keys}
  several: all that apply of {keys}
  text: your answer in words
