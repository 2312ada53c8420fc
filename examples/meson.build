circuit = executable('circuit', 'circuit.c', dependencies: maths)
