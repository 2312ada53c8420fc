# Prints a position table of `bytes` bytes, of one `kind`. Nothing in it stands still or repeats.
BEGIN {
    movers = kind == "angles" ? 20 : 1
    print kind == "quaternions" ? "time,x,y,z,qx,qy,qz,qw" \
        : kind == "angles" ? "time,name,x,y,z,yaw,pitch,roll,throttle" \
        : kind == "positions" ? "time,x,y,z" : "time,x,y,z" sensors(0)
    for (row = 0; size < bytes; row++) {
        t = int(row / movers) / 60
        a = t / 7 + row % movers
        place = sprintf("%.5f,%.5f,%.5f", 300 * sin(a), 5 + sin(3.1 * a), 200 * cos(1.3 * a))
        if (kind == "quaternions")
            line = sprintf("%.6f,%s,%.7f,%.7f,%.7f,%.7f", t, place, 0.1 * sin(t), sin(a), 0.1 * cos(t), cos(a))
        else if (kind == "angles")
            line = sprintf("%.6f,car%d,%s,%.3f,%.3f,%.3f,%.3f", t, row % movers, place,
                           a * 57 % 360, 9 * sin(t), 4 * cos(t), sin(a) ^ 2)
        else
            line = sprintf("%.6f,%s%s", t, place, kind == "wide" ? sensors(row + 1) : "")
        print line
        size += length(line) + 1
    }
}

# The titles, or a row's cells, of 330 quoted columns that are not used.
function sensors(row,    i, text) {
    for (i = 1; i <= 330; i++)
        text = text (row ? sprintf(",\"%.3f\"", 99 * sin(row + i)) : ",\"Sensor " i "\"")
    return text
}
