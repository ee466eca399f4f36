# Drives the CMake build. docs/development.md describes the targets.

export PG_CONFIG ?= pg_config
export BUILD ?= build/release

REGRESS = $(sort $(basename $(notdir $(wildcard sql/*.sql))))
pg_dir = $(shell '$(PG_CONFIG)' --$(1))

MAKEFLAGS += --no-print-directory
.NOTPARALLEL:
.PHONY: test test-all test-photos test-benchmarks test-unit test-sql test-index test-cluster test-production
.PHONY: test-pgvector test-package test-versions test-neon sanitize fuzz deb
.PHONY: all install uninstall installcheck clean demo lint bench
.PHONY: evaluate models train

# Of these, only models installs packages.

all:
	@scripts/build src/postgres/all src/imaging/all src/cli/all

# A manifest left by `sudo make install` would block its owner's next install.
install: all
	cmake --install '$(BUILD)'
	@rm -f '$(BUILD)/install_manifest.txt'

# ONNX Runtime and the networks. Those that arrive are installed, even if another fails.
override MODELS := $(value MODELS)
export MODELS

models:
	@scripts/install-packages models
	@scripts/fetch-models $(ONLY); status=$$?; $(MAKE) install && exit $$status

uninstall:
	rm -f '$(DESTDIR)$(call pg_dir,bindir)/pg_face'
	$(if $(filter /usr/lib/postgresql/%,$(call pg_dir,bindir)),rm -f '$(DESTDIR)/usr/local/bin/pg_face')
	rm -rf '$(DESTDIR)$(call pg_dir,pkglibdir)'/face_gaussian{.so,_imaging.so,_worker,_runtime}
	rm -f '$(DESTDIR)$(call pg_dir,sharedir)'/extension/face_gaussian{,_pgvector}{.control,--*.sql}
	rm -rf '$(DESTDIR)$(call pg_dir,sharedir)/face_gaussian'
uninstall: SHELL = bash

installcheck:
	@mkdir -p '$(BUILD)/regress'
	'$(dir $(call pg_dir,pgxs))../test/regress/pg_regress' --bindir='$(call pg_dir,bindir)' \
	  --outputdir='$(BUILD)/regress' --load-extension=face_gaussian $(REGRESS)

clean:
	rm -rf '$(BUILD)'

# These install the Debian packages that they lack, and use a throwaway cluster.

# A folder's name is text, even with a $ in it.
override PHOTOS := $(value PHOTOS)
export PHOTOS

demo:
	@scripts/install-packages build server portraits
	@scripts/with-cluster scripts/demo "$$PHOTOS"

evaluate:
	@scripts/install-packages build server
	@scripts/with-cluster scripts/evaluate "$$PHOTOS"

train:
	@scripts/install-packages build server
	@scripts/with-cluster scripts/train "$$PHOTOS"

deb:
	@scripts/install-packages build models package
	@scripts/fetch-models $(ONLY) || echo 'The package of models will lack what failed.' >&2
	@$(MAKE) all
	@rm -f '$(BUILD)'/*.deb
	cpack --config '$(BUILD)/CPackConfig.cmake' -B '$(BUILD)'

test: test-unit test-sql test-photos test-index

# All that a release must pass. It needs micromamba and FACE_DATA, and allows no test to be skipped.
test-all: export CI = true
test-all:
	@scripts/install-packages models
	scripts/fetch-models
	$(MAKE) lint test test-cluster test-production test-package test-versions test-neon test-benchmarks
	$(MAKE) sanitize PARTS=core

test-unit:
	@scripts/install-packages build portraits test
	@scripts/build -DFACE_TESTS=ON test/unit/all
	ctest --test-dir '$(BUILD)/test/unit' --output-on-failure --no-tests=error --parallel "$$(nproc)"

test-neon:
	@scripts/install-packages build test arm
	scripts/test-neon

test-sql:
	@scripts/install-packages build server portraits test
	scripts/with-cluster scripts/test-sql
	scripts/with-cluster -c shared_preload_libraries=face_gaussian scripts/pgtap test/pgtap/photos*.sql \
	  test/pgtap/preloaded/*.sql
	scripts/with-cluster sh -ec 'test/cli/run; test/cli/enroll; test/cli/library'
	test/production/gallery-races
	scripts/with-cluster -c shared_preload_libraries=face_gaussian scripts/test-docs

test-photos:
	@scripts/install-packages build server portraits test models
	test/models/run
	test/production/worker
	test/production/manifests

test-index:
	@scripts/install-packages build server test
	scripts/with-cluster scripts/test-index gist
	scripts/with-cluster scripts/test-index faceknn

test-cluster:
	@scripts/install-packages build server test
	scripts/test-cluster faceknn
	TYPE='facevector(128)' scripts/test-cluster faceknn
	scripts/test-cluster gist writers concurrent_inserts concurrent_builds standby

# Short runs. By themselves, soak and memory run at full length.
test-production:
	@scripts/install-packages build server portraits test
	test/production/upgrade
	test/production/shards
	test/production/copies
	KILLS=2 test/production/soak
	EXTRACTIONS=500 test/production/memory

test-package:
	@scripts/install-packages portraits test bare
	test/production/package

# The server must have pgvector, as those of scripts/with-postgres do.
test-pgvector:
	@scripts/install-packages build server portraits test
	scripts/with-cluster scripts/pgtap test/pgtap/pgvector/*.sql
	TYPES='$(foreach type,vector halfvec,$(type)(128) $(type)(3) $(type)(4500))' scripts/with-cluster scripts/test-index faceknn
	scripts/with-cluster -c shared_preload_libraries=face_gaussian sh -ec 'test/examples/run; scripts/test-docs'

VERSIONS = 16 17 18
test-versions:
	set -e; for version in $(VERSIONS); do \
	  EXTENSION_SCHEMA=elsewhere scripts/with-postgres $$version $(MAKE) test-sql test-index test-pgvector test-cluster; \
	  scripts/with-postgres $$version test/production/shards; \
	done
	scripts/with-postgres 18 test/production/upgrade
	UPGRADE_TO=$$(scripts/with-postgres 18 printenv PG_CONFIG) test/production/copies

# Too small to measure anything: it shows that they run, and that their answers agree.
test-benchmarks:
	$(MAKE) bench ROWS=10000 SUITES='kernel scan startup'
	$(MAKE) bench ROWS=2000 SUITES='vector_scan large_fit gist faceknn galleries clustering'
	PARTS='vectors 5 depth' $(MAKE) bench ROWS=5000 SUITES='recall upkeep'
	$(MAKE) bench ROWS=5000 SUITES='embeddings pgvector scaling shards grouping'
	PARTS='values photos' $(MAKE) bench ROWS=2000 SUITES=corners
	scripts/test-evaluation

sanitize:
	@scripts/install-packages build server portraits test models
	scripts/sanitize $(PARTS)

fuzz:
	@scripts/install-packages build portraits fuzz
	scripts/fuzz $(PARSERS)

lint:
	@scripts/install-packages build test bench lint
	@scripts/build -DFACE_TESTS=ON -DFACE_BENCHMARKS=ON -DCMAKE_COMPILE_WARNING_AS_ERROR=ON all
	scripts/lint

bench:
	@scripts/install-packages build bench models
	@scripts/fetch-models
	@scripts/with-postgres 18 scripts/bench $(SUITES)
