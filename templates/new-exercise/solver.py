from grader import mistake


def mean(data):
    return data["hours"].mean()


def sd(data):
    return data["hours"].std()


def z(data, mean, sd):
    return (data["hours"] - mean) / sd


@mistake("sd-with-n", of=sd)
def _(data):
    return data["hours"].std(ddof=0)
