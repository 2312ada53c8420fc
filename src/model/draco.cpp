// The calls into the Draco library.
#include "model/draco.h"

#include <cstdio>
#include <cstring>
#include <draco/compression/decode.h>
#include <exception>
#include <utility>

struct DracoMesh {
    std::unique_ptr<draco::PointCloud> points;
    const draco::Mesh *triangles; // the same object, or null for a point cloud
};

DracoMesh *draco_mesh_decode(const uint8_t *data, size_t size, char error[DRACO_ERROR_SIZE]) {
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(reinterpret_cast<const char *>(data), size);
        auto decoded = draco::Decoder().DecodePointCloudFromBuffer(&buffer);
        if (decoded.ok()) {
            auto *mesh = new DracoMesh{std::move(decoded).value(), nullptr};
            mesh->triangles = dynamic_cast<const draco::Mesh *>(mesh->points.get());
            return mesh;
        }
        snprintf(error, DRACO_ERROR_SIZE, "%s", decoded.status().error_msg());
    } catch (const std::exception &) { // a damaged count can ask for any amount of memory
        snprintf(error, DRACO_ERROR_SIZE, "it needs too much memory");
    }
    return nullptr;
}

void draco_mesh_destroy(DracoMesh *mesh) {
    delete mesh;
}

size_t draco_mesh_vertex_count(const DracoMesh *mesh) {
    return mesh->points->num_points();
}

size_t draco_mesh_index_count(const DracoMesh *mesh) {
    return mesh->triangles ? 3 * static_cast<size_t>(mesh->triangles->num_faces()) : 0;
}

void draco_mesh_read_indices(const DracoMesh *mesh, uint32_t *indices) {
    for (size_t i = 0; i < draco_mesh_index_count(mesh); i++) {
        const draco::FaceIndex face(static_cast<uint32_t>(i / 3));
        indices[i] = mesh->triangles->face(face)[i % 3].value();
    }
}

size_t draco_mesh_component_count(const DracoMesh *mesh, uint32_t id) {
    const draco::PointAttribute *attribute = mesh->points->GetAttributeByUniqueId(id);
    return attribute ? static_cast<uint8_t>(attribute->num_components()) : 0;
}

template <typename Component> static float load_as_float(const uint8_t *bytes) {
    Component component;
    memcpy(&component, bytes, sizeof component);
    return static_cast<float>(component);
}

// The library's own conversion normalises or not by a flag that glTF says to ignore.
static float load_component(const uint8_t *bytes, draco::DataType type) {
    switch (type) {
    case draco::DT_INT8:
        return load_as_float<int8_t>(bytes);
    case draco::DT_UINT8:
        return load_as_float<uint8_t>(bytes);
    case draco::DT_INT16:
        return load_as_float<int16_t>(bytes);
    case draco::DT_UINT16:
        return load_as_float<uint16_t>(bytes);
    case draco::DT_INT32:
        return load_as_float<int32_t>(bytes);
    case draco::DT_UINT32:
        return load_as_float<uint32_t>(bytes);
    case draco::DT_FLOAT32:
        return load_as_float<float>(bytes);
    default:
        return 0;
    }
}

void draco_mesh_read_attribute(const DracoMesh *mesh, uint32_t id, float *values) {
    const draco::PointAttribute *attribute = mesh->points->GetAttributeByUniqueId(id);
    const size_t component_count = draco_mesh_component_count(mesh, id);
    const size_t component_size = draco::DataTypeLength(attribute->data_type());
    for (uint32_t vertex = 0; vertex < mesh->points->num_points(); vertex++) {
        const draco::AttributeValueIndex index = attribute->mapped_index(draco::PointIndex(vertex));
        for (size_t i = 0; i < component_count; i++) {
            *values++ = index.value() < attribute->size()
                            ? load_component(attribute->GetAddress(index) + i * component_size,
                                             attribute->data_type())
                            : 0;
        }
    }
}
