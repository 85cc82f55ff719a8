#!/bin/bash
# A build that fails or is interrupted leaves no output and no temporary file.
mkdir scratch
export TMPDIR=$PWD/scratch
cp "$HERE/parts/sum.c" .
echo 'int absent(void); int (*use)(void) = absent;' >unlinkable.c
cat sum.c - >broken.c <<<'int broken = ;'

fails_with absent ompicc -k --devopt --no-prebuild sum.c unlinkable.c
rm sum_ompicc.c
fails_with 'broken.c:17' ompicc --devs=cpu -MMD -c broken.c

# A host compiler that has ompicc terminated once it has written the object.
cat >interrupting-cc <<'END'
#!/bin/bash
cc "$@" || exit
[[ " $* " != *" -r "* ]] || kill -TERM "$PPID"
END
chmod +x interrupting-cc
status=0
OMPICC_CC=$PWD/interrupting-cc ompicc --devs=cpu -c sum.c || status=$?
same "$status" 143

files_are sum.c unlinkable.c broken.c interrupting-cc
rmdir scratch
