"""`result/`, from which a result panel fetches skill and luck, since they need the solver."""
