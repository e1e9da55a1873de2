# An engine that knows the games of club.pgn.
say() {
    echo "info depth 9 score $1 pv $2"
    [ -z "$3" ] || echo "info multipv 2 depth 8 score $3 pv $4"
    echo "bestmove ${2%% *}"
}
while read -r line; do
    case $line in
        uci) printf 'id name Script\noption name MultiPV type spin default 1 min 1 max 9\nuciok\n' ;;
        isready) echo readyok ;;
        position*) at=$line ;;
        go*) case $at in
            *startpos) say 'cp 31' 'e2e4 e7e5' 'cp 20' d2d4 ;;
            *f2f3 | *e2e4) say 'cp 60' e7e5 ;;
            *e7e5) say 'cp -80' b1c3 ;;
            *) say 'mate 1' d8h4 'cp 90' d7d5 ;;
        esac ;;
        quit) exit ;;
    esac
done
