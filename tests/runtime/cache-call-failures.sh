#!/bin/bash
# Each file call of the cache fails in turn as it may on NFS, or its process is killed there. No
# answer is wrong, and the cache works afterwards.
needs strace
strace -o /dev/null true || skip "strace is not allowed here"
# shellcheck source=tests/runtime/parts/cache-client.bash
source "$HERE/parts/cache-client.bash"

strace -o calls -e trace=%file,%desc ./client 2>/dev/null
# NFS lacks these, or does not make them safe between hosts.
same "$(grep -cE 'flock|SETLK|O_TMPFILE|O_APPEND|^link|^mmap' calls)" 0

injected=0
while read -r count call; do
    for ((nth = 1; nth <= count && nth <= 6; nth++, injected++)); do
        for fault in error=ESTALE signal=KILL; do
            rm -rf cache
            status=0
            { strace -o /dev/null -e inject="$call:$fault:when=$nth" ./client; } 2>said || status=$?
            same "$status" "$([[ $fault == signal=KILL ]] && echo 137 || echo 0)"
            ./client 2>said
            has_hits 4
        done
    done
done < <(grep -oP '^(?!execve|readlink)\w+' calls | sort | uniq -c)
((injected > 30))

# A quota that is reported late, a write that is acknowledged and lost, and a `rename` whose reply
# was lost and which is sent again.
for fault in close:error=EDQUOT write:retval=4096:when=1 '?rename,?renameat,?renameat2:error=ENOENT'; do
    rm -rf cache
    strace -o /dev/null -e inject="$fault" ./client 2>said
    same "$(find cache -name '*.*' -type f)" ""
    ./client 2>said
    has_hits 4
done
