"""One small network over frames of sound. It is trained in torch and run in numpy, which starts far sooner."""
