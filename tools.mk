# Tools are built outside go.mod, so that users of the module never download them.
GOLANGCI_LINT_VERSION := v2.15.0
NFPM_VERSION := v2.48.0
TOOLS ?= $(shell go env GOPATH)/bin/doctor-tools
GOLANGCI_LINT ?= $(TOOLS)/$(GOLANGCI_LINT_VERSION)/golangci-lint
NFPM ?= $(TOOLS)/$(NFPM_VERSION)/nfpm

.PHONY: lint

lint: $(GOLANGCI_LINT)
	go vet -tags lab,ansible,browser,shellcheck ./...
	$(GOLANGCI_LINT) run ./...

$(TOOLS)/%/golangci-lint:
	GOBIN=$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$*

$(TOOLS)/%/nfpm:
	GOBIN=$(@D) go install github.com/goreleaser/nfpm/v2/cmd/nfpm@$*
