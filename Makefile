# Run `make help` for the targets and their variables.

comma := ,
space := $(subst ,, )
# Lists may be given with commas or spaces.
listed = $(subst $(comma),$(space),$(1))
joined = $(subst $(space),$(2),$(strip $(call listed,$(1))))
quote = '$(subst ','\'',$(1))'
flag = $(if $(strip $(2)),$(1) $(call quote,$(2)))
alternatives = $(if $(strip $(1)),($(call joined,$(1),|)),.*)

SOLVEBENCH := bin/solvebench
LOCAL := results/local
COUNTS := results/counts.json
OUT ?= $(LOCAL)/bench.txt
FUZZTIME ?= 20000x
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)

games = $(call listed,$(GAME))
# As in the ladder command, a solver or an input that is named may be of any game.
gated_games = $(or $(games),$(if $(IMPL)$(INPUT),,can-i-win predict-the-winner))
solvers = $(call flag,--impl,$(call joined,$(IMPL),$(comma)))
inputs = $(call flag,--input,$(call joined,$(INPUT),$(comma)))
selected = $(games) $(solvers) $(inputs) $(call flag,--benchtime,$(BENCHTIME)) $(call flag,--budget,$(BUDGET))
# The gate comes after the checks, so its processes need not repeat them.
gate_env = SOLVEBENCH_CHECKED=1 SOLVEBENCH_INPUTS=$(call quote,$(INPUT))
gated = ./game=$(call alternatives,$(gated_games))$$/input=$(call alternatives,$(INPUT))$$/impl=$(call alternatives,$(IMPL))$$

.PHONY: help build bench baseline compare reference speed accept-counts verify mutation fuzz profile report \
	gate-error-rates test test-long test-variants lint dist
# Two measurements at once would spoil each other.
.NOTPARALLEL:

help: ## list the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1|/p' Makefile | awk -F'|' '{ printf "  %-17s %s\n", $$1, $$2 }'
	@echo 'Narrow a run with GAME=, IMPL= and INPUT=, and size it with COUNT= and BENCHTIME=.'

build: ## build bin/solvebench
	@go build -o bin/ ./cmd/solvebench

bench: build ## verify, time, compare as benchstat does and check the counts; OUT=file, BASE=rev adds the gate
	@$(SOLVEBENCH) ladder $(selected) $(call flag,--count,$(COUNT)) --counts $(COUNTS) -o $(LOCAL) \
		--samples $(call quote,$(OUT)) $(call flag,--summary,$(GITHUB_STEP_SUMMARY))
ifneq ($(BASE),)
	@$(gate_env) $(SOLVEBENCH) gate --base $(call quote,$(BASE)) --bench $(call quote,$(gated)) -o $(LOCAL)/gate $(GATE_FLAGS) ./bench
endif

baseline: build ## keep the code as it is, and its times, for a later `make compare`
	@$(SOLVEBENCH) ladder $(selected) $(call flag,--count,$(COUNT)) --save-baseline $(LOCAL)

compare: build ## verify the edited code, and time it in turns with the baseline; BUDGET=30s
	@SOLVEBENCH_CHECKED=1 $(SOLVEBENCH) ladder $(selected) --baseline $(LOCAL)

reference: build ## refresh results/reference.txt, the committed run of every game
	@$(SOLVEBENCH) bench --benchtime $(call quote,$(or $(BENCHTIME),40ms)) --counts $(COUNTS) -o $(LOCAL)/reference.txt
	@mv $(LOCAL)/reference.txt results/reference.txt

speed: ## time the working tree against the last release, or BASE, in turns; ARGS=-h for its flags
	@go run ./scripts/speed $(call flag,-base,$(BASE)) $(ARGS)

accept-counts: build ## record the states that solvers now evaluate in results/counts.json
	@$(SOLVEBENCH) bench $(games) $(solvers) $(inputs) --counts $(COUNTS) --accept-counts

verify: build ## check every solver; SEED=n
	@$(SOLVEBENCH) verify $(games) $(solvers) $(call flag,--seed,$(SEED))

mutation: ## mutate the tuned solvers and score verify on them; ARGS=-h for its flags
	@go run ./scripts/mutation $(ARGS)

fuzz: ## run each fuzz target in turn; FUZZTIME=30s or 5000x
	@scripts/fuzz.sh $(FUZZTIME)

profile: build ## profile the CPU and the memory of one solver; MODE=cpu or mem for just one
	@for mode in $(or $(MODE),cpu mem); do \
		$(SOLVEBENCH) profile $(games) --impl $(or $(IMPL),array-memo) $(inputs) \
			$(call flag,--benchtime,$(BENCHTIME)) --mode $$mode -o $(LOCAL) || exit; \
	done

report: build ## write results/local/report.html; FROM=saved run
	@$(SOLVEBENCH) report $(games) $(call flag,--from,$(FROM)) -o $(LOCAL)/report.html

gate-error-rates: build ## measure how often the gate is wrong; ARGS=-h for its flags
	@go run ./scripts/errorrates $(ARGS)

test: ## run the tests
	@scripts/test.sh ./...

test-long: ## run the checks that take minutes or gigabytes
	go test -tags long -run Long -timeout 30m ./...

test-variants: ## run the tests of the portable code, under the race detector, and of every compiler
	@scripts/test-variants.sh

lint: ## gofmt, go vet and staticcheck
	@scripts/lint.sh

dist: ## build binaries for Linux, macOS and Windows in dist/; VERSION=v1.2.3
	@scripts/dist.sh $(call quote,$(VERSION))
