package machine

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"doctor/internal/facts"
	"doctor/probes/snapshot"
)

// KindBinaries is the probe of the first bytes of programs that do not run.
const KindBinaries snapshot.Kind = "binaries"

// Flaw is what is wrong with a downloaded file. The zero Flaw is none.
type Flaw string

// The flaws.
const (
	Empty    Flaw = "empty"
	WebPage  Flaw = "web-page"
	CutShort Flaw = "cut-short"
)

// Binary is a program's file.
type Binary struct {
	Path string
	Size int64
	Arch string // in Go's words; empty for a script
	Flaw Flaw
}

// IdleBinaries returns the paths of the cluster's programs that should run on the host and do not.
func IdleBinaries(h *facts.Host) []string {
	var paths []string
	if m := h.Etcd; m.Process == nil && m.Kind.OnHost {
		paths = append(paths, m.Program)
	}
	if h.Process("kubelet") == nil {
		paths = append(paths, h.ProgramPath("kubeadm"), h.Unit(facts.KubeletUnit).Program)
	}
	for _, name := range []string{"containerd.service", "docker.service"} {
		if u := h.Unit(name); u.Active == "failed" || u.Active == "activating" {
			paths = append(paths, u.Program)
		}
	}
	return slices.DeleteFunc(paths, func(name string) bool { return !strings.HasPrefix(name, "/") })
}

// Binaries returns those of the IdleBinaries that could be read.
func Binaries(h *facts.Host) []Binary {
	var binaries []Binary
	for block := range strings.SplitSeq("\n"+h.Output(KindBinaries, ""), "\nfile ") {
		title, dump, _ := strings.Cut(block, "\n")
		number, name, _ := strings.Cut(title, " ")
		size, sizeErr := strconv.ParseInt(number, 10, 64)
		if head, err := hex.DecodeString(strings.Join(strings.Fields(dump), "")); err == nil && sizeErr == nil {
			binaries = append(binaries, ReadBinary(name, size, head))
		}
	}
	return binaries
}

var elfMachines = map[elf.Machine]string{
	elf.EM_X86_64: "amd64", elf.EM_AARCH64: "arm64", elf.EM_ARM: "arm", elf.EM_386: "386",
	elf.EM_PPC64: "ppc64le", elf.EM_S390: "s390x", elf.EM_RISCV: "riscv64", elf.EM_LOONGARCH: "loong64",
}

// ReadBinary judges a file by its size and its first bytes.
func ReadBinary(name string, size int64, head []byte) Binary {
	b := Binary{Path: name, Size: size}
	switch {
	case size == 0:
		b.Flaw = Empty
	case bytes.HasPrefix(bytes.TrimLeft(head, "\ufeff \t\r\n"), []byte("<")):
		b.Flaw = WebPage
	case bytes.HasPrefix(head, []byte(elf.ELFMAG)) && len(head) >= 20:
		var order binary.ByteOrder = binary.LittleEndian
		if elf.Data(head[elf.EI_DATA]) == elf.ELFDATA2MSB {
			order = binary.BigEndian
		}
		b.Arch = elfMachines[elf.Machine(order.Uint16(head[18:]))]
		if elf.Class(head[elf.EI_CLASS]) == elf.ELFCLASS64 && segmentsEnd(head, order) > uint64(max(size, 0)) {
			b.Flaw = CutShort
		}
	}
	return b
}

// segmentsEnd returns how long the file must be to hold the segments that its head lists.
func segmentsEnd(head []byte, order binary.ByteOrder) uint64 {
	var header elf.Header64
	if _, err := binary.Decode(head, order, &header); err != nil || header.Phoff > uint64(len(head)) {
		return 0
	}
	var end uint64
	table := bytes.NewReader(head[header.Phoff:])
	for range header.Phnum {
		var segment elf.Prog64
		if binary.Read(table, order, &segment) != nil {
			break
		}
		if segment.Filesz > 0 {
			end = max(end, segment.Off+segment.Filesz)
		}
	}
	return end
}

var unameMachines = map[string]string{
	"x86_64": "amd64", "amd64": "amd64", "aarch64": "arm64", "arm64": "arm64", "armv7l": "arm", "armv6l": "arm", "i686": "386",
	"ppc64le": "ppc64le", "s390x": "s390x", "riscv64": "riscv64", "loongarch64": "loong64",
}

// Architecture returns the host's in Go's words, or "".
func Architecture(h *facts.Host) string { return unameMachines[h.Identity.Machine] }

// Executes reports whether the host can run a program built for the architecture.
func Executes(h *facts.Host, arch string) facts.Answer {
	own := Architecture(h)
	if own == "" || arch == "" {
		return facts.Unknown
	}
	return facts.AnswerOf(own == arch || own == "amd64" && arch == "386" || own == "arm64" && arch == "arm")
}
