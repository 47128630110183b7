lltok_fuzz_target(rewrite 500 "${own_cases};${texts};${faults}")
