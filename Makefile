# Each target installs what it needs: Go modules, and on Debian or Ubuntu any missing packages.

PACKAGES := scripts/install-packages
VIEWER   := gcc libc6-dev libgl-dev libxcursor-dev libxrandr-dev libxinerama-dev libxi-dev libxxf86vm-dev libgl1 libx11-6 libgl1-mesa-dri
TESTING  := cadical xvfb xauth xdotool tmux x11-utils golly poppler-utils python3-numpy python3-fusepy sqlite3
LINTER   := .tools/v2.12.2/golangci-lint
NODE_BIN := .ci/page/node_modules/.bin

# For `make bench`: the commit of a release to compare with, a folder of peers, and a regular expression for the cases.
EARLIER ?= 74708aa
PEERS   ?=
ONLY    ?=

# With apt every program that the tests need is installed, so a missing one fails instead of being skipped.
export LABTEST_STRICT := $(shell command -v apt-get)

# A cache shared between checkouts reports another's paths, which the exclusions then miss.
export GOLANGCI_LINT_CACHE := $(abspath .tools/cache)

.PHONY: build install demo test test-go test-page bin/page/lab test-race test-portable test-slurm test-wine lint generate check-generated bench bench-viewer atlas atlas-page dist viewer-packages

build: viewer-packages
	go build -tags viewer -o bin/lab ./cmd/lab

install: viewer-packages
	go install -tags viewer ./cmd/lab

demo: build
	bin/lab run clouds --size 160x120x64 --edge wrap --mirror xy --density 0.497 --seed 5 --generations 300 --name demo --db demo.db
	bin/lab view demo --play --spin --speed 10 --db demo.db

# Many tests wait for a commit or a frame, so more run at once than there are cores. Vetting is left to lint.
GO_TEST := go test -vet=off -p 4 -parallel 6 -timeout 30m

test: $(NODE_BIN) bin/page/lab
	@$(PACKAGES) $(VIEWER) $(TESTING) chromium
	@$(MAKE) -j 2 test-go test-page

# The longest packages are named so that they start first.
test-go:
	@$(PACKAGES) $(VIEWER) $(TESTING)
	$(GO_TEST) -tags viewer ./cmd/lab ./viewer ./lab ./...
	cd avo && $(GO_TEST) ./...

test-page: $(NODE_BIN) bin/page/lab
	@$(PACKAGES) chromium
	LAB=bin/page/lab node --test .ci/page/*.test.mjs

bin/page/lab:
	go build -ldflags=-w -o $@ ./cmd/lab

$(NODE_BIN): .ci/page/package-lock.json
	@command -v npm >/dev/null || $(PACKAGES) npm
	cd .ci/page && npm ci --no-audit --no-fund

# The packages that start goroutines, share memory, or give work to those that do.
SHARING = $(sort $(dir $(shell grep -rlE --include='*.go' '^[[:space:]]*go |\.Go\b|"sync|/(pool|experiment)"' .)))

# By default the detector waits a second as each process ends, and the tests start thousands.
# SQLite's translated C is not watched, as that takes most of the time. Its driver must be: the linker may take
# sync.Map's code from there, and what is passed through an unwatched one looks like a race.
test-race:
	@$(PACKAGES) gcc libc6-dev $(TESTING)
	GORACE=atexit_sleep_ms=0 $(GO_TEST) -race -short \
		-gcflags='modernc.org/...=-race=false' -gcflags='modernc.org/sqlite=' $(filter-out ./avo/%,$(SHARING))

# The plain Go kernels, and NEON under emulation. The oldest arm64 processors must run it too.
ENGINES = ./life/... ./rulebook/... ./engine2d/... ./engine3d/... ./internal/engine/...
KERNELS = $(addprefix ./internal/engine/,dense tiled boxed hashlife bytewise)
test-portable:
	@$(PACKAGES) qemu-user
	go test -short -tags purego $(ENGINES)
	GOARCH=arm64 go test -short -timeout 30m -exec qemu-aarch64 $(ENGINES)
	GOARCH=arm64 go test -short -timeout 30m -exec 'qemu-aarch64 -cpu cortex-a72' -run 'Conformance|EveryLaw/NEON' $(KERNELS)

test-slurm:
	@$(PACKAGES) slurmctld slurmd slurm-client munge
	go test -tags slurm -count 1 -run Slurm ./cmd/lab

# Wine runs programs for its own processor only, and Debian's for arm64 is untried.
test-wine:
ifeq ($(shell uname -sm),Linux x86_64)
	@$(PACKAGES) wine wine64
	go test -tags wine -count 1 -run Wine ./cmd/lab
else
	@echo "Skipped: the Windows build is tested on Linux on amd64."
endif

lint: viewer-packages $(LINTER) $(NODE_BIN)
	go vet ./...
	go vet -tags viewer,slurm,wine ./...
	for os in darwin windows; do GOOS=$$os CGO_ENABLED=0 go vet ./... || exit; done
	$(LINTER) run
	$(LINTER) run --build-tags viewer,slurm,wine,purego
	cd avo && go vet ./... && ../$(LINTER) run
	go mod tidy -diff
	$(NODE_BIN)/eslint --config .ci/page/eslint.config.mjs internal .ci/page/*.mjs
	$(NODE_BIN)/tsc --project .ci/page

$(LINTER):
	GOBIN=$(abspath $(@D)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(notdir $(@D))

generate:
	cd avo && go run .

GENERATED = grep -rl --include='*.go' --include='*.s' '^// Code generated' internal | sort | xargs cksum
check-generated:
	@before=$$($(GENERATED)) && $(MAKE) -s generate && [ "$$before" = "$$($(GENERATED))" ] || \
		{ echo "The generated kernels were out of date; commit what 'make generate' wrote."; exit 1; }

bench: $(EARLIER:%=bin/bench/%/lab)
	@$(PACKAGES) gcc libc6-dev golly sqlite3
	go build -o bin/bench/lab ./cmd/lab
	gcc -O3 $(if $(filter x86_64,$(shell uname -m)),-mavx2) -o bin/bench/bytes3d bench/baseline/bytes3d.c
	go run ./bench -lab bin/bench/lab -baseline bin/bench/bytes3d -earlier '$<' -peers '$(PEERS)' -only '$(ONLY)'
	go test -run '^$$' -bench '$(or $(ONLY),.)' ./internal/view/paint

bin/bench/%/lab:
	source=$$(mktemp -d) && git archive $* | tar -x -C $$source && go build -C $$source -o $(abspath $@) ./cmd/lab && rm -r $$source

bench-viewer: $(NODE_BIN) bin/page/lab
	@$(PACKAGES) $(VIEWER) $(TESTING) chromium
	go test -tags viewer -run '^$$' -bench 'Play|Memory' ./viewer
	go test -run '^$$' -bench Seek -benchtime 20x ./internal/view/playback
	go test -run '^$$' -bench Pages -benchtime 3x ./internal/site
	LAB=bin/page/lab node .ci/page/viewer.bench.mjs

# The database stays in bin, so a second call carries on.
atlas:
	@$(PACKAGES) cadical
	go build -o bin/atlas/lab ./cmd/lab
	scripts/atlas bin/atlas/lab bin/atlas/atlas.db
	go test ./internal/pattern/atlas -run Twins -write-twins

atlas-page: atlas
	go run ./cmd/lab report --db bin/atlas/atlas.db --survey atlas -o bin/atlas/atlas.html

dist:
	@$(PACKAGES) $(VIEWER) zip
	scripts/dist

viewer-packages:
	@$(PACKAGES) $(VIEWER)
