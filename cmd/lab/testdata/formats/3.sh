#!/bin/sh
# How 3.db was made, in an empty folder. It is kept as a record: 3.db is never written again.
set -eu

cat > Drift.rule <<'END'
@RULE Drift
@TABLE
n_states:3
neighborhood:oneDimensional
symmetries:none
0,1,0,2
2,0,0,1
END
printf '.O.\n..O\nOOO\n' > ship.cells
printf 'B3/S23\nB36/S23\n' > rules.txt
printf '#N moon\n#O Ann\nx = 2, y = 4, rule = B2/S\nbo$o$o$bo!\n' > moon.rle
echo 'Walker:Bo, 1999:B3/S23:B3678/S0235678:4/2:1:1:3:3:bo$2bo$3o!' > ships.db.txt

run() { lab run --name "$@"; }

run odds --size 20x16 --chances B2=0.01,B3=0.9,S2..3=0.95 --seed 1 --generations 20 --measure activity
run odds3d --rule 4555 --size 8x7x6 --density 0.3 --chances B4=0.05,S4=0.9 --synchrony 0.8 --noise 0.01 --seed 2 \
	--generations 10
run frozen --size 10x10 --density 0.3 --synchrony 0.8 --seed 3 --until settled --measure activity --every 10
run ash --size 24x24 --seed 1 --every 10
run near ash@last --flip near --seed 1 --every 10
run chain ash@last --avalanches 12 --seed 1 --every 100
run chain3d --rule 5766 --size 8x8x8 --density 0.3 --avalanches 6 --avalanche-cap 3 --flip random --seed 2
run cut ash@last --avalanches 12 --seed 2 --generations 20
run decaying --rule 345/2/4 --size 20x16 --density 0.3 --seed 4 --generations 10 --measure activity
run hexagons --rule B2/S34H --size 20x16 --density 0.3 --seed 5 --generations 10 --every 5 \
	--measure clusters,largest_cluster,radius
run seam glider --size 16x16 --generations 32 --every 16 --measure box_width,box_height,radius
run turned ship.cells --rule R2,C0,S4-7,B6-7,NH --add ship.cells --turn 7 --offset 3,1 --generations 2
run sphere --size 32x32 --edge sphere --seed 30 --every 1000

lab sweep --name births --size 12x12 --chances B3=0.8..0.9:0.1 --seed 1..2 --generations 10 --every 5 --measure activity
lab sweep --name read --pattern ash@3 --rule @rules.txt --rule Drift --generations 5
lab collide ship.cells block --name blocks --every 100
lab collide glider-4555 xs8_252-252 --name eaters --every 100 --shard 1/12

lab search --name life --soup 8x8 --soups 20
lab search --name later --soup 8x8 --seed 11..30
lab search --name corners --rule 3D2/3..6C --soup 5x5x5 --density 0.45 --soups 12
lab survey --name rules --rule 3D4,5/5 --rule B2/S

lab find --name ships --period 4 --move 1,1 --box 3..4 --smallest
lab find --name ships --rule 6855 --period 2 --move 1,1,0 --box 4x4x4 --symmetry any --smallest
lab find --name ships --min-rule B3/S --max-rule B3/S23 --period 2 --box 3x3 --max-cells 3
lab find --name still --period 1 --box 4x4 --all
lab find --name parent --parent-of ship.cells --generations 2 --box 5x5
lab find --name nothing --period 3 --box 4x4 --mirror x
lab find --name unknown --period 2 --box 4x4 --timeout 1ns

lab invent --name flat --min-rule B3/S --max-rule B3/S23 --seeds 900 --generations 30
lab invent --name solid --min-rule 3D/ --max-rule 3D0..26/7..26 --seeds 16 --generations 3 --shard 1/2

lab catalogue moon.rle ships.db.txt --source "A notebook"
lab note chain "Twelve flips, from ash"
lab note ships "Nothing smaller than the glider"

# No later command has seen that this sweep is dead, so it is still "running".
lab sweep --name killed --pattern block --pattern gosper-gun --pattern r-pentomino --generations 1e6 --every log:1 \
	--engine reference --jobs 1 &
until [ "$(sqlite3 lab.db "SELECT last_generation > 0 FROM runs WHERE pattern = 'gosper-gun'")" = 1 ]; do sleep 0.1; done
kill -9 $!
wait

# A token ends with a hash of its host's name. Small pages only keep the file small.
sqlite3 lab.db "UPDATE invocations SET host = 'example', token = substr(token, 1, 16) || 'KDMFRYEY';
	UPDATE runs SET owner = substr(owner, 1, 16) || 'KDMFRYEY';
	UPDATE experiment_workers SET owner = substr(owner, 1, 16) || 'KDMFRYEY';
	PRAGMA journal_mode = DELETE; PRAGMA page_size = 1024; VACUUM INTO '3.db'"
