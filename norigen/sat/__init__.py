"""The rules as CNF, and what a SAT solver proves about a grid."""
