// A shadow that travels with the camera, such as that of a followed car, must not be blurred along
// with the ground that it falls on. So the opaque layer stores its colour without that shadow, and
// stores in its alpha the fraction of the light that the shadow leaves.

// The factor that puts the shadow back. `sun_to_sky_ratio` gives the shadow its hue: it is the
// sun's light over the sky's in each channel, scaled so that green is 1.
vec3 unblurred_shadow_factor(float light_fraction, vec3 sun_to_sky_ratio) {
    return light_fraction / mix(sun_to_sky_ratio, vec3(1.0), light_fraction);
}
