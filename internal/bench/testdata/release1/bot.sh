#!/bin/sh
# Reaches the first lambda after as many waits as its argument says.
printf "%$1s" | tr ' ' W
echo RR
