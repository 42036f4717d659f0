#!/bin/sh
# How version 1.1.0 made 2-outdated.db, in an empty folder. It holds values that later versions correct,
# and is never written again.
set -eu

printf 'x = 12, y = 13\nbo$2bo$3o9$b2o$b2o!\n' > pair.rle
lab run --name sphere --size 32x32 --edge sphere --seed 30
lab run --name large pair.rle --size 528x512 --every 1000
lab run --name hexagons --rule B2/S34H --size 128x128 --density 0.45 --seed 1 --generations 0 \
	--measure largest_cluster,entropy
lab run --name seam glider --size 16x16 --generations 40 --measure radius
lab run --name free glider --generations 10 --measure radius

lab run --size 16x16 --seed 1 --generations 100
lab sweep --name brief --size 16x16 --seed 1..2 --generations 5
lab sweep --name short --size 24x24 --seed 1..3 --every log --measure entropy --generations 500
lab sweep --name long --size 24x24 --seed 1..3 --every log --measure entropy --generations 2000

lab search --name life --soup 6x6 --soups 10
lab search --name corners --rule 3D2/3..6C --soup 5x5x5 --density 0.45 --soups 12
lab survey --name lattices --rule 3D3/4E --rule MAPFgFoF2gXgH5oF4B+gH4A6A

sqlite3 lab.db "UPDATE invocations SET host = 'example', token = substr(token, 1, 16) || 'KDMFRYEY';
	PRAGMA journal_mode = DELETE; PRAGMA page_size = 1024; VACUUM INTO '2-outdated.db'"
