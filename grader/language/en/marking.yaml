decimal_mark: "."
