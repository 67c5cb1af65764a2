"""Text in; whole files, locks and staged folders out."""
