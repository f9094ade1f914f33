#!/bin/sh
sleep 0.1
read -r n
read -r xs
sum=0
for x in $xs; do sum=$((sum + x)); done
echo $sum
