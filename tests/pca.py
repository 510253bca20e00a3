"""Solutions of dimension-reduction, put together from one way of doing each step."""

from grader.files import bundled

FOLDER = bundled.EXERCISES / "dimension-reduction"
DATA = FOLDER / "FADE_SAME.csv"
NUMERIC = ("X", "C", "R", "lambda", "Q", "X_tilde", "C_tilde", "R_tilde")

OPENING = (FOLDER / "starter.py").read_text().replace("import matplotlib.pyplot as plt\n", "")
OPENING += "centred = X.copy()\nraw = data[variables].to_numpy(dtype=float).T\nm, n = X.shape\n"
STEPS = {
    "X": "X = X / X.std(axis=1, ddof=1, keepdims=True)",
    "C": "C = np.cov(X)",
    "R": "R = np.corrcoef(X)",
    "eigen": "w, V = np.linalg.eigh(C)\nw, V = w[::-1], V[:, ::-1]",
    "signs": "",
    "lambda": "lambda_ = w",
    "Q": "Q = V",
    "X_tilde": "X_tilde = Q.T @ X",
    "C_tilde": "C_tilde = np.cov(X_tilde)",
    "R_tilde": "R_tilde = np.corrcoef(X_tilde)",
    "end": "",
}
TIDY = "C_tilde[C_tilde < 0.001] = 0\nR_tilde[R_tilde < 0.001] = 0"
FIGURES = """
import matplotlib.pyplot as plt
for A in (X[:, :30], X_tilde[:, :30], Q, np.diag(lambda_), C, C_tilde, R, R_tilde):
    plt.figure(figsize=(1, 1)).add_subplot().imshow(A)
"""
CLOZE = {
    "n": 259,
    "m": 8,
    "negative_pair_1": ["novelty.FADE", "novelty.SAME"],
    "negative_pair_2": ["memory.FADE", "memory.SAME"],
    "positive_pair": ["V.HC.left", "V.HC.right"],
    "first_column": 1,
    "last_column": 3,
    "pc4": "age",
    "pc5": "memory",
    "total_variance": 8,
    "reduced_from": 8,
    "reduced_to": 5,
}
ANSWERS = f"answers = { {'exam': 'a', 'cloze': CLOZE}!r}"


def script(**steps):
    """`lam` stands for the step `lambda`."""
    own = {("lambda" if name == "lam" else name): code for name, code in steps.items()}
    return OPENING + "\n".join((STEPS | own).values()) + "\n" + ANSWERS + "\n"


def by_id(result):
    return {task.id: task for task in result.tasks}


def lost(result, among=(*NUMERIC, "cloze", "exam")):
    return {task.id: task.mistakes for task in result.tasks if task.id in among and task.score < task.max_score}
