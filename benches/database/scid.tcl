# Times Scid for run.py: tkscid scid.tcl import BASE PGN, or tkscid scid.tcl ask BASE POSITIONS.
# Each line that it prints is a name, the seconds, and the games.

proc report {name script games} {
    set seconds [expr {[lindex [uplevel 1 [list time $script]] 0] / 1e6}]
    puts "$name $seconds [uplevel 1 $games]"
}

lassign $argv task path file
if {$task eq "import"} {
    set base [sc_base create SCID4 $path]
    report import {sc_base import $base $file} {sc_base numGames $base}
} else {
    report open {set base [sc_base open SCID4 $path]} {sc_base numGames $base}
    set positions [open $file]
    while {[gets $positions fen] >= 0} {
        sc_game new
        sc_game startBoard $fen
        # Scid would remember an earlier answer.
        sc_tree cachesize $base 0
        report explore {sc_filter search $base tree board} {sc_filter count $base tree}
    }
    # Filter 2 starts from all games.
    report material {
        sc_search material -wq {0 0} -bq {0 0} -wr {1 1} -br {1 1} -wb {0 0} -bb {0 0} -wn {0 0} -bn {0 0} \
            -wm {0 0} -bm {0 0} -wp {1 1} -bp {0 0} -flip 0 -filter 2 -range {0 999} -length 1
    } {sc_filter count $base dbfilter}
}
sc_base close $base
exit
