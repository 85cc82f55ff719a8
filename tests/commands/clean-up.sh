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

# Ctrl-C reaches the whole group of processes, here while the kernels are being compiled.
cat >control-c-cc <<'END'
#!/bin/bash
[[ $* != *cpu0.c* ]] || kill -INT 0
exec cc "$@"
END
chmod +x control-c-cc
status=0
OMPICC_CC=$PWD/control-c-cc setsid --wait env --default-signal=INT ompicc -MMD -Wall sum.c || status=$?
((status != 0))

# A step that is ended takes its own children along, as gcc alone would not take cc1.
cat >parent-cc <<'END'
#!/bin/bash
[[ $* == *-fsyntax-only* ]] || exec cc "$@"
sh -c 'sleep 20; echo outlived' &
sleep 0.5
kill -TERM "$PPID"
wait
END
chmod +x parent-cc
same "$(OMPICC_CC=$PWD/parent-cc ompicc --devs=cpu -c sum.c || true)" ''

files_are parent-cc control-c-cc sum.c unlinkable.c broken.c interrupting-cc
rmdir scratch
