gradebook:
  nothing-handed-in: Nothing was handed in.
  not-marked-yet: This submission has arrived, but marking it has not finished.
  marked-by-hand: A person has marked this task.
  stale-override: The mark for {task} was set by hand, and the submission or the task has changed since. A person will look at it again.
  draft: This is a draft that was never submitted for grading. A person will decide whether it counts.
  not-on-roster: This submission matches no one on the list of participants. A person will look at it.
  late-without-time: This submission is marked as late, but its time is not known. A person will decide on the penalty.
  judge-died: The grader failed while marking this submission. That is not your fault, and a person will look at it.
