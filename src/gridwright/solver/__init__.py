"""The SAT solver, and a session of questions to it."""
