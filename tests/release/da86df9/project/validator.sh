#!/bin/sh
read -r n
read -r xs
[ "$xs" != 7 ]
