# Reads the list of optional tests, and then cmocka's output. Exits with 1 if any test failed.
# `status` is that of the test programs. With `strict`, a test may skip only if the list says that
# it needs one of the things in `lacking`.
FILENAME == ARGV[1] { if (index(" " lacking " ", " " $2 " ")) optional[$1]; next }
/^\[ RUN +\]/ { started++; running = 1 }
/^\[ +OK \]/ { passed++; running = 0 }
/^\[ +SKIPPED \] [a-z]/ && running {
    running = 0
    if (strict && !($NF in optional)) {
        print "failed, as it skipped and is not listed as optional: " $NF
    } else {
        skipped++
        print "skipped: " $NF
    }
}
END {
    # A case that starts and never ends has crashed. A program can also fail outside any case.
    failed = started - passed - skipped
    if (status && !failed)
        failed = 1
    printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
    exit failed > 0
}
