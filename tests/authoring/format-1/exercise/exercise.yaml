format: 1
id: spread
title: {en: Spread, de: Streuung}
data: values.csv
settings: {credit: {mistake: 0.25}}
tasks:
  - {id: sd, points: 4, tolerance: {relative: 1e-3}, prompt: Compute the sample standard deviation of `x`.}
  - {id: unit, answer: a, options: {a: That of `x`, b: {text: None, feedback: Scale the data and look.}}}
  - {id: size, prompt: 'There are {{n}} values.', blanks: {n: {}}}
