# shellcheck shell=sh
# Shared by the scripts beside it. They set $root, read this file, and call `set_up PART...`.
# The parts are play (always included), piper, test and bench.

UV_VERSION=0.13.15
PLAY_PACKAGES="libportaudio2 espeak-ng libatomic1"
TEST_PACKAGES="pulseaudio pulseaudio-utils libasound2-plugins chromium systemd git"

venv="${root:?}/.venv"
# PART.ready holds what the part was installed from. PART.started outlives an interrupted install.
stamps="$venv/talebox-setup"

say() { printf 'talebox: %s\n' "$*" >&2; }
die() { say "$@"; exit 1; }
has() { command -v "$1" >/dev/null 2>&1; }
holds() { [ -f "$1" ] && [ "$(cat "$1")" = "$2" ]; }

missing_packages() {
    has dpkg-query || return 0
    installed=$(dpkg-query -W -f '${Package}=${db:Status-Status} ' "$@" 2>/dev/null) || true
    for package; do
        # Ubuntu's Chromium is a snap, under another name.
        if [ "$package" = chromium ] && has chromium-browser; then continue; fi
        case " $installed" in
            *" $package=installed "*) ;;
            *) printf ' %s' "$package" ;;
        esac
    done
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif ! has sudo; then
        return 1
    elif [ "$terminal" = yes ]; then
        sudo "$@"
    else
        sudo -n "$@"
    fi
}

# The lock's descriptor is closed so that no service started by a package can keep it.
apt_get() { as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120 "$@" 9<&-; }

install_packages() {
    has apt-get || return 1
    say "Installing system packages: $*"
    if [ -z "${lists_updated:-}" ]; then
        # One broken source need not stop the packages that come from the others.
        apt_get update || true
        lists_updated=yes
    fi
    apt_get install -y --no-install-recommends "$@"
}

# A failure is not tried again until something changes: the packages, the user, or having a terminal.
attempt() { printf '%s' "$(missing_packages $PLAY_PACKAGES) $(id -u) $terminal"; }
sound_is_settled() { [ -z "$(missing_packages $PLAY_PACKAGES)" ] || holds "$stamps/no-sound" "$(attempt)"; }

install_sound() {
    sound_is_settled && return
    missing=$(missing_packages $PLAY_PACKAGES)
    install_packages $missing && return
    say "Sound may not work, but typed play does. For sound, run: sudo apt-get install$missing"
    attempt >"$stamps/no-sound"
}

missing_test_tools() {
    case " $* " in *" test "* | *" bench "*) missing_packages $TEST_PACKAGES ;; esac
}

install_test_tools() {
    missing=$(missing_test_tools "$@")
    [ -z "$missing" ] || install_packages $missing ||
        say "Some tests cannot run. For them, run: sudo apt-get install$(missing_test_tools "$@")"
}

find_python() {
    # ONNX Runtime's last build for Intel Macs is older than Python 3.14.
    if [ "$(uname -sm)" = "Darwin x86_64" ]; then newest=13; else newest=14; fi
    for python in python3 python3.13 python3.12 python3.11 python3.14; do
        if "$python" -c "import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, $newest))" 2>/dev/null; then
            "$python" -c 'import sys; sys.exit(sys.maxsize < 2**32)' ||
                die "This Python is 32-bit, and Talebox needs 64. On a Raspberry Pi, use the 64-bit OS."
            return
        fi
    done
    die "Talebox needs Python 3.11 to 3.$newest, and found none. Install one, then try again."
}

make_venv() {
    if holds "$stamps/venv.ready" "$root $UV_VERSION" && [ -x "$venv/bin/python" ]; then return; fi
    find_python
    "$python" -c 'import ensurepip, venv' 2>/dev/null || install_packages "$python-venv" ||
        die "Python cannot make an environment. Run: sudo apt-get install $python-venv"
    # One that somebody else made is kept. Ours is here only if it was moved, broken or left unfinished.
    if [ -d "$stamps" ] || [ ! -x "$venv/bin/python" ]; then
        say "Making $venv"
        { rm -rf "$venv" && mkdir -p "$stamps" && "$python" -m venv "$venv"; } ||
            die "Could not make $venv. Check its permissions and the free space."
    fi
    [ -e "$venv/bin/pip3" ] || "$venv/bin/python" -m ensurepip
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --no-input "uv==$UV_VERSION" ||
        die "Could not install uv. Check the internet connection, then try again."
    mkdir -p "$stamps"
    printf '%s' "$root $UV_VERSION" >"$stamps/venv.ready"
}

parts_are_ready() {
    [ -x "$venv/bin/python" ] || return 1
    for part; do holds "$stamps/$part.ready" "$key" || return 1; done
}

install_parts() {
    parts_are_ready "$@" && return
    options=""
    for part; do
        parts_are_ready "$part" && continue
        [ ! -e "$stamps/$part.started" ] || options=--reinstall
        : >"$stamps/$part.started"
    done
    for part; do
        case $part in
            test | bench) options="$options --group $part" ;;
            piper) options="$options --extra piper" ;;
        esac
    done
    say "Installing Python packages. The first time takes a few minutes."
    VIRTUAL_ENV=$venv UV_PROJECT_ENVIRONMENT=$venv UV_PYTHON_DOWNLOADS=never \
        "$venv/bin/uv" sync --frozen --inexact --python "$venv/bin/python" $options ||
        die "Could not install the Python packages. Check the internet connection, then try again."
    "$venv/bin/python" -m compileall -q combat disk intents models talebox voice || true
    for part; do
        printf '%s' "$key" >"$stamps/$part.ready"
        rm -f "$stamps/$part.started"
    done
}

# No package carries the built-in recogniser's model on a Mac.
install_recogniser() {
    [ "$(uname -s)" = Darwin ] && [ ! -e "$stamps/recogniser.ready" ] || return 0
    if "$venv/bin/talebox" models get moonshine; then
        : >"$stamps/recogniser.ready"
    else
        say "Typed play works, but Talebox cannot hear yet. For that, run: script/run models get moonshine"
    fi
}

wait_for_other_runs() {
    has flock || return 0
    exec 9<"$root/script"
    flock -n 9 || { say "Waiting for another set-up to finish."; flock 9; }
}

set_up() {
    key="$root $(cat "$root/uv.lock" "$root/pyproject.toml" | cksum)"
    if [ -t 0 ] && [ -t 2 ]; then terminal=yes; else terminal=no; fi
    # Once the natural voice has been asked for, it is kept up to date with the rest.
    [ ! -e "$stamps/piper.ready" ] || [ "$*" = piper ] || set -- "$@" piper
    set -- play "$@"
    if parts_are_ready "$@" && sound_is_settled && [ -z "$(missing_test_tools "$@")" ]; then return; fi
    # Standard input and output belong to the program that follows.
    (
        cd "$root" || exit
        wait_for_other_runs
        make_venv
        install_sound
        install_test_tools "$@"
        install_parts "$@"
        install_recogniser
    ) </dev/null >&2
}
