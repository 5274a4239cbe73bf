# Where busybox stands in for a GNU tool, these functions give it the GNU options that probes and steps use.
# Each knows only the spelling that they use. On any other host none is defined.

# is_busybox TOOL starts no process.
is_busybox() {
	for bin in /usr/bin /bin /usr/sbin /sbin; do
		[ "$bin/$1" -ef /bin/busybox ] || [ "$bin/$1" -ef /usr/bin/busybox ] && return 0
	done
	return 1
}

# readlink -m resolves as much of the path as there is.
! is_busybox readlink || readlink() (
	[ "$1" = -m ] || exec busybox readlink "$@"
	for path; do rest=; done
	until [ -e "${path:-/}" ] || { [ -L "$path" ] && busybox readlink -f -- "$path" >/dev/null; }; do
		case $path in */*) ;; *) path=./$path ;; esac
		[ -z "${path##*/}" ] || rest=/${path##*/}$rest
		path=${path%/*}
	done
	real=$(busybox readlink -f -- "${path:-/}") || exit
	real=${real%/}$rest
	printf '%s\n' "${real:-/}"
)

# A size then includes the volumes that are bound into pods from the same disk.
! is_busybox du || du() (
	for word; do
		shift
		case $word in --exclude=*) ;; *) set -- "$@" "$word" ;; esac
	done
	exec busybox du "$@"
)

! is_busybox chroot || chroot() (
	case $1$3 in --userspec=*/) ;; *) exec busybox chroot "$@" ;; esac
	user=${1#*=} groups=${2#*=}
	shift 3
	exec setpriv --reuid "${user%:*}" --regid "${user#*:}" --groups "$groups" "$@"
)

! is_busybox sed || sed() (
	[ "$2" != --follow-symlinks ] || set -- "$1" "$3" "$(busybox readlink -f -- "$4")"
	exec busybox sed "$@"
)

! is_busybox truncate || truncate() (
	[ "$1" != -r ] || set -- -s "$(stat -L -c %s -- "$2")" "$3"
	exec busybox truncate "$@"
)

# Links are then followed, and one that leads nowhere counts as a difference.
! is_busybox diff || diff() (
	[ "$2" != --no-dereference ] || set -- "$1" "$3" "$4"
	exec busybox diff "$@"
)

! is_busybox rm || rm() (
	[ "$2" = --one-file-system ] || exec busybox rm "$@"
	[ -e "$3" ] || [ -L "$3" ] || exit 0
	busybox find "$3" -xdev ! -type d -exec busybox rm -f {} + && busybox find "$3" -xdev -depth -type d -exec busybox rmdir {} +
)
