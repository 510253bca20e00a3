"""A sheet out of 20 points, and an invented class for an assignment out of 10."""

EXERCISE = """
title: Four numbers
settings: {hidden_data: false}
tasks:
  - {id: a, points: 1, prompt: Give a.}
  - {id: b, points: 2, prompt: Give b.}
  - {id: c, points: 3, prompt: Give c.}
  - {id: d, points: 14, prompt: Give d.}
"""
VALUES = {"a": 1.25, "b": 7.5, "c": 3.75, "d": 11.0}
POINTS = {"a": 1, "b": 2, "c": 3, "d": 14}
SOLVER = "".join(f"def {name}():\n    return {value}\n" for name, value in VALUES.items())
PENALTY = "deadline: {penalty_percent: 10}"

# User id, name, participant number, and the tasks that were solved. The two kinds of number overlap.
CLASS = [
    (4, "Jörg Weiß", 6, "abcd"),
    (5, "Aoife O'Neill", 2, "d"),
    (6, "李 华", 7, "ad"),
    (7, "Sam Lee", 4, "bd"),
    (8, "Sam Lee", 1, "c"),
    (9, "Nia Absent", 5, ""),
]
GRADES = {4: 10, 5: 7, 6: 7.5, 7: 8, 8: 1.5, 9: None}


def solution(tasks):
    return "".join(f"{name} = {VALUES[name]}\n" for name in tasks).encode()


def fill(site):
    for user, name, participant, tasks in CLASS:
        site.enrol(user, name, participant)
        if tasks:
            site.hand_in(user, {"solution.py": solution(tasks)})
    return site


def fill_groups(site):
    """Users 4 and 5 earn 10 together, and 6 and 7 earn 7."""
    site.settings |= {"teamsubmission": 1, "group_category_id": 3}
    for (user, name, participant, _), group in zip(CLASS, (1, 1, 2, 2), strict=False):
        site.enrol(user, name, participant, group=group)
    site.hand_in(4, {"solution.py": solution("abcd")})
    site.hand_in(7, {"solution.py": solution("d")})
    return site


def grades(site):
    return {user: site.grade(user) for user in site.people}
