from grader import mistake


def n(data):
    return len(data)


def sd(data):
    return data["x"].std()


@mistake("sd-with-n", of=sd)
def _(data):
    return data["x"].std(ddof=0)
