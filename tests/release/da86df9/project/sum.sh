#!/bin/sh
read -r n
read -r xs
sum=0
for x in $xs; do sum=$((sum + x)); done
echo $sum
