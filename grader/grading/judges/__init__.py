"""The processes that run and mark a class's submissions, on this machine or on a cluster."""
