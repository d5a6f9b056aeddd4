"""One module per benchmark part. Each defines `run_benchmark(options)`, which prints tables."""
