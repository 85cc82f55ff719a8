#!/bin/bash
# A clone builds and installs; so does the archive that is made from it, as a Debian package.
# suite: slow
needs git meson ninja flex bison dpkg-buildpackage dh
[[ -e $ROOT/.git ]] || skip 'this is not a git checkout'
runs_sample() {
    "$1/bin/ompicc" --devs=cpu "$ROOT/samples/pi.c" -lm
    prints 'pi is about 3.1415927' ./a.out
    contains "$(ldd a.out)" "$1/lib/libompicc.so"
}

git clone --quiet "file://$ROOT" clone
# The part that reads C++ is slow to build, so only the package has it.
meson setup clone/build clone -Dcxx=disabled --buildtype=plain --prefix="$PWD/from clone"
meson install -C clone/build --quiet
meson dist -C clone/build --no-tests --formats=gztar
tar -xf clone/build/meson-dist/ompicc-*.tar.gz
rm -rf clone
runs_sample "$PWD/from clone"

(cd ompicc-*/ && DEB_BUILD_OPTIONS='noopt nostrip nocheck' DEB_CFLAGS_STRIP=-g \
    dpkg-buildpackage --build=binary --no-sign --no-check-builddeps)
dpkg-deb --extract ompicc_*.deb unpacked
rm -r ompicc-*/
runs_sample "$PWD/unpacked/usr"
