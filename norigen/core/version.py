"""The release of norigen. The generator and the stored formats have versions of their own."""

VERSION = "0.1.0"
