"""The core and the program on CPUs that qemu stands in for."""

import platform
import unittest

from common import BUILD, GRIDFUZZ, ROOT, Case

NEHALEM = ["qemu-x86_64", "-cpu", "Nehalem"]


class OtherCpus(Case):
    def core_tests(self, emulator, build):
        """What each says of the back ends."""
        return [
            self.call(*emulator, build / f"tests/test-{sim}", size, *ROOT.glob(f"corpus/{sim}/*.in"))
            for sim, size in (("bomberman", 8), ("puyo", 2), ("tsu", 3))
        ]

    @unittest.skipUnless(platform.machine() == "x86_64", "the build is not for x86-64")
    def test_without_avx2(self):
        for output in self.core_tests(NEHALEM, BUILD):
            self.assertIn("portable: runs\navx2: not run, since this CPU cannot", output)
        self.assertIn("Not run, since this CPU cannot: avx2, avx512 and neon", self.call(*NEHALEM, GRIDFUZZ, "replay"))
        self.assertEqual(self.call(*NEHALEM, GRIDFUZZ, "run", "bomberman", stdin="1 2 5\nO.\n"), "OO\n")
        self.call(*NEHALEM, GRIDFUZZ, "run", "puyo", "--impl=avx2", code=2)
        self.assertIn("this CPU cannot run avx2; it runs reference, portable", self.errors)

    def test_neon_with_gcc_alone(self):
        self.needs("aarch64-linux-gnu-gcc", "qemu-aarch64")
        cross = ["-DCMAKE_SYSTEM_NAME=Linux", "-DCMAKE_SYSTEM_PROCESSOR=aarch64", "-DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc"]
        self.call("cmake", ROOT, "-GNinja", *cross, "-DGRIDFUZZ_HARNESS=OFF", "-DGRIDFUZZ_WERROR=ON")
        self.call("ninja")
        for output in self.core_tests(["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"], self.here):
            self.assertIn("neon: runs", output)
