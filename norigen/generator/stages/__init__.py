"""The stages that turn a first draft into a puzzle. `Maker.finish` runs them in order."""
