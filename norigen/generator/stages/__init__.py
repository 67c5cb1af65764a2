"""The stages that turn a first draft into a puzzle. `make.STAGES` gives their order."""
