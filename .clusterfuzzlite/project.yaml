language: c
fuzzing_engines: [libfuzzer]
sanitizers: [address, undefined, memory]
