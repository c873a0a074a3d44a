# A plain "go build ./cmd/halftwist" gives the same engine. This file is for
# OpenBench and for releases.
#
#   make [EXE=name] [EVALFILE=network] [TUNE=1]
#   make dist

EXE ?= halftwist
GO ?= go

# OpenBench builds with CC=go, and its tunes can set only advertised options.
ifeq ($(CC),go)
TUNE ?= 1
endif

# With cgo off, go never mistakes CC for a C compiler, and binaries are static.
export CGO_ENABLED := 0

EMBEDDED := eval/nnue/default.nnue
BUILD = $(GO) build -trimpath -buildvcs=false
SUFFIX = $(if $(filter %.exe,$(EXE)),,$(shell $(GO) env GOEXE))
TAGS = $(if $(filter 1,$(TUNE)),-tags tune)

.PHONY: engine dist clean

engine:
ifdef EVALFILE
# An overlay embeds another file in the network's place, and leaves the tree as it is.
	mkdir -p .tools
	cp "$(EVALFILE)" .tools/evalfile
	echo '{"Replace": {"$(EMBEDDED)": ".tools/evalfile"}}' > .tools/overlay.json
	$(BUILD) $(TAGS) -overlay .tools/overlay.json -o "$(EXE)$(SUFFIX)" ./cmd/halftwist
else
	$(BUILD) $(TAGS) -o "$(EXE)$(SUFFIX)" ./cmd/halftwist
endif

VERSION := $(shell sed -n 's/^const version = "\(.*\)"/\1/p' cmd/halftwist/version.go)
PLATFORMS ?= linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64 windows-arm64
SHA256 = $(if $(shell command -v sha256sum),sha256sum,shasum -a 256)

# GOAMD64=v1 runs on every x86-64 processor; the vector kernels are picked at start.
dist:
	rm -rf dist
	set -e; for platform in $(PLATFORMS); do \
		name=halftwist-$(VERSION)-$$platform; \
		mkdir -p dist/$$name; \
		target="env GOOS=$${platform%-*} GOARCH=$${platform#*-} GOAMD64=v1"; \
		$$target $(BUILD) -ldflags "-s -w" -o dist/$$name/ ./cmd/halftwist; \
		$$target GO="$(GO)" .ci/notices > dist/$$name/THIRD-PARTY-NOTICES.txt; \
		cp -R README.md docs dist/$$name; \
		case $$platform in \
			windows-*) (cd dist && zip -qr $$name.zip $$name);; \
			*) tar -C dist -czf dist/$$name.tar.gz $$name;; \
		esac; \
		rm -r dist/$$name; \
	done
	cd dist && $(SHA256) halftwist-* > SHA256SUMS

clean:
	rm -rf dist "$(EXE)$(SUFFIX)" .tools/evalfile .tools/overlay.json
