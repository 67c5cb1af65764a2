"""Work done in this process, in a local pool or on a cluster, behind one interface."""
